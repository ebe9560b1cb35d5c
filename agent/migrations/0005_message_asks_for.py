from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("agent", "0004_time_open_takeovers")]
    operations = [
        migrations.AddField(
            model_name="message",
            name="asks_for",
            field=models.CharField(
                blank=True,
                choices=[("order", "Order"), ("claim", "Claim"), ("items", "Items"), ("amount", "Amount")],
                db_default="",
                default="",
                max_length=20,
            ),
        )
    ]
