from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("refunds", "0003_indexes_for_long_histories")]

    operations = [
        migrations.AddField(
            model_name="order", name="shop_id", field=models.CharField(blank=True, max_length=100, null=True)
        ),
        migrations.AddField(
            model_name="order", name="shop_payment_id", field=models.CharField(blank=True, max_length=100, null=True)
        ),
        migrations.AddField(
            model_name="upload",
            name="orders_without_payment_id",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(
                condition=models.Q(("shop_id__isnull", False)), fields=["tenant", "shop_id"], name="orders_by_shop_id"
            ),
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(
                condition=models.Q(("shop_payment_id__isnull", False)),
                fields=["tenant", "shop_payment_id"],
                name="orders_by_shop_payment_id",
            ),
        ),
    ]
