import agent.models
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import tenants.ids
import tenants.scope
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('refunds', '0001_initial'),
        ('tenants', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Session',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('conv'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('channel', models.CharField(choices=[('chat', 'Chat'), ('terminal', 'Terminal'), ('mcp', 'MCP client')], default='chat', max_length=12)),
                ('scratchpad', models.JSONField(default=dict)),
                ('wish', models.JSONField(default=dict)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('purged_at', models.DateTimeField(null=True)),
                ('customer', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='sessions', to='refunds.customer')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Message',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('customer', 'Customer'), ('agent', 'Agent'), ('staff', 'Staff')], max_length=10)),
                ('text', models.TextField()),
                ('client_id', models.CharField(blank=True, max_length=100)),
                ('author', models.CharField(blank=True, max_length=254)),
                ('choices', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('notice', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='message', to='refunds.notice')),
                ('proposal', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='refunds.refund')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='agent.session')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='SignInCode',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('code', 24), editable=False, max_length=32, primary_key=True, serialize=False)),
                ('digest', models.CharField(max_length=64)),
                ('tries_left', models.PositiveSmallIntegerField()),
                ('expires_at', models.DateTimeField(db_index=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Takeover',
            fields=[
                ('case', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='takeover', serialize=False, to='tenants.workitem')),
                ('staff_email', models.EmailField(max_length=254)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='takeovers', to='agent.session')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('traffic_class', models.CharField(blank=True, choices=[('faq', 'FAQ'), ('standard', 'Standard'), ('multi_step', 'Multi-step')], max_length=12)),
                ('planner', models.CharField(blank=True, max_length=60)),
                ('outcome', models.CharField(blank=True, choices=[('replied', 'Replied'), ('refund', 'Reached the ledger'), ('handed_off', 'Handed Off'), ('stopped', 'Stopped')], max_length=12)),
                ('model_calls', models.PositiveSmallIntegerField(default=0)),
                ('cost_micros', models.PositiveBigIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(null=True)),
                ('message', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='turn', to='agent.message')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='agent.session')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Step',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.JSONField()),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('turn', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='agent.turn')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='RefundOrigin',
            fields=[
                ('refund', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='origin', serialize=False, to='refunds.refund')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='origins', to='agent.session')),
                ('turn', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='origin', to='agent.turn')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='WidgetSettings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('origins', models.TextField(blank=True, help_text='The sites that may show the chat, one a line, such as https://shop.example.com.', validators=[agent.models.validate_origins], verbose_name='allowed origins')),
                ('colour', models.CharField(default='#4338ca', help_text='Text on it is black or white, whichever is easier to read.', max_length=7, validators=[django.core.validators.RegexValidator('^#[0-9a-fA-F]{6}\\Z', 'Write a colour as #4338ca.')])),
                ('guests_may_sign_in', models.BooleanField(default=True, help_text='With a code sent by email, when the shop has not signed them in.')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'verbose_name_plural': 'widget settings',
            },
        ),
        migrations.CreateModel(
            name='StaffReply',
            fields=[
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('message', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='delivery', serialize=False, to='agent.message')),
                ('read_at', models.DateTimeField(null=True)),
                ('emailed_at', models.DateTimeField(null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Retention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('days', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(3650)])),
                ('last_run_at', models.DateTimeField(editable=False, null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant',), name='one_retention_a_tenant')],
            },
        ),
        migrations.AddConstraint(
            model_name='message',
            constraint=models.UniqueConstraint(condition=models.Q(('client_id', ''), _negated=True), fields=('session', 'client_id'), name='a_resend_is_the_same_message'),
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='turn_due'),
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(fields=['tenant', 'created_at'], name='turn_by_time'),
        ),
        migrations.AddConstraint(
            model_name='widgetsettings',
            constraint=models.UniqueConstraint(fields=('tenant',), name='one_widget_a_tenant'),
        ),
        migrations.AddIndex(
            model_name='staffreply',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='staff_reply_due'),
        ),
    ]
