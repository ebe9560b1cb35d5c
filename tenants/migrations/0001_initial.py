import datetime
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import tenants.ids
import tenants.models.tenant
import tenants.scope
from decimal import Decimal
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='AuditHead',
            fields=[
                ('chain', models.CharField(max_length=60, primary_key=True, serialize=False)),
                ('seq', models.PositiveBigIntegerField(default=0)),
                ('hash', models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='Platform',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('monthly_ceiling_paise', models.PositiveBigIntegerField(verbose_name='monthly ceiling')),
                ('inr_per_usd', models.DecimalField(decimal_places=2, max_digits=7, validators=[django.core.validators.MinValueValidator(Decimal('1'))], verbose_name='rupees to the dollar')),
                ('alert_email', models.EmailField(blank=True, help_text='Told at 80% and 100% of the ceiling.', max_length=254)),
            ],
            options={
                'verbose_name_plural': 'platform',
            },
        ),
        migrations.CreateModel(
            name='TrafficClass',
            fields=[
                ('name', models.CharField(choices=[('faq', 'FAQ'), ('standard', 'Standard'), ('multi_step', 'Multi-step')], max_length=12, primary_key=True, serialize=False)),
                ('share_percent', models.PositiveSmallIntegerField(verbose_name='expected share (%)')),
                ('model', models.CharField(max_length=60)),
                ('max_model_calls', models.PositiveSmallIntegerField(validators=[django.core.validators.MinValueValidator(1)])),
                ('max_input_tokens', models.PositiveIntegerField()),
                ('max_output_tokens', models.PositiveIntegerField()),
                ('max_cost_paise', models.PositiveIntegerField(verbose_name='hard cost cap')),
                ('p95_target_ms', models.PositiveIntegerField(verbose_name='p95 target (ms)')),
                ('cost_target_paise', models.PositiveIntegerField(verbose_name='cost target')),
            ],
            options={
                'verbose_name_plural': 'traffic classes',
            },
        ),
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('email', models.EmailField(max_length=254, unique=True)),
                ('is_active', models.BooleanField(default=True)),
                ('is_staff', models.BooleanField(default=False, verbose_name='may use Django admin')),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ModelPrice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=60)),
                ('effective_from', models.DateField()),
                ('input_usd', models.DecimalField(decimal_places=4, help_text='US dollars for a million tokens.', max_digits=8, validators=[django.core.validators.MinValueValidator(Decimal('0'))], verbose_name='input')),
                ('output_usd', models.DecimalField(decimal_places=4, help_text='US dollars for a million tokens.', max_digits=8, validators=[django.core.validators.MinValueValidator(Decimal('0'))], verbose_name='output')),
                ('cache_read_usd', models.DecimalField(decimal_places=4, help_text='US dollars for a million tokens.', max_digits=8, validators=[django.core.validators.MinValueValidator(Decimal('0'))], verbose_name='cache read')),
                ('cache_write_usd', models.DecimalField(decimal_places=4, help_text='US dollars for a million tokens.', max_digits=8, validators=[django.core.validators.MinValueValidator(Decimal('0'))], verbose_name='cache write')),
                ('least_thinking', models.CharField(choices=[('disabled', 'Can be turned off'), ('between_tools', 'Only between tool calls'), ('adaptive', 'Always on')], max_length=20)),
                ('thinking_tokens', models.PositiveIntegerField(default=0, help_text="Allowed on top of a class's output cap, where thinking can't be turned off.")),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('model', 'effective_from'), name='one_price_a_day')],
            },
        ),
        migrations.CreateModel(
            name='Tenant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=40, unique=True)),
                ('name', models.CharField(max_length=100)),
                ('plan', models.CharField(choices=[('small_business', 'Small Business'), ('enterprise', 'Enterprise')], default='small_business', max_length=20)),
                ('time_zone', models.CharField(default='Asia/Kolkata', max_length=64, validators=[tenants.models.tenant.validate_time_zone])),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('staffed_days', models.CharField(default='12345', help_text='1 is Monday and 7 is Sunday.', max_length=7, validators=[django.core.validators.RegexValidator('^[1-7]+$', 'Use the digits 1 (Monday) to 7 (Sunday).')])),
                ('staffed_from', models.TimeField(default=datetime.time(9, 0))),
                ('staffed_until', models.TimeField(default=datetime.time(18, 0))),
                ('review_timeout_s', models.PositiveIntegerField(default=900, validators=[django.core.validators.MinValueValidator(1)], verbose_name='seconds before a review escalates')),
                ('editor_may_approve', models.BooleanField(default=False, help_text='For a team of one: whoever edits an amount may then approve it.')),
                ('finance_lead_limit_paise', models.PositiveBigIntegerField(blank=True, null=True, verbose_name="finance lead's limit")),
                ('finance_oncall_limit_paise', models.PositiveBigIntegerField(blank=True, null=True, verbose_name="finance on-call's limit")),
                ('finance_director_limit_paise', models.PositiveBigIntegerField(blank=True, null=True, verbose_name="finance director's limit")),
                ('two_approvers_above_paise', models.PositiveBigIntegerField(blank=True, null=True, verbose_name='two approvers above')),
                ('requires_totp', models.BooleanField(default=False, help_text='Staff must use an authenticator app (TOTP).', verbose_name='require two-step sign-in')),
            ],
            options={
                'ordering': ['slug'],
                'constraints': [models.CheckConstraint(condition=models.Q(('staffed_from__lt', models.F('staffed_until'))), name='staffed_hours_in_order', violation_error_message='Staffed hours must start before they end.')],
            },
        ),
        migrations.CreateModel(
            name='SpendHold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('micros', models.PositiveBigIntegerField()),
                ('expires_at', models.DateTimeField()),
                ('tenant', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='ApiKey',
            fields=[
                ('id', models.CharField(editable=False, max_length=150, primary_key=True, serialize=False, unique=True)),
                ('prefix', models.CharField(editable=False, max_length=8, unique=True)),
                ('hashed_key', models.CharField(editable=False, max_length=150)),
                ('created', models.DateTimeField(auto_now_add=True, db_index=True)),
                ('name', models.CharField(default=None, help_text='A free-form name for the API key. Need not be unique. 50 characters max.', max_length=50)),
                ('revoked', models.BooleanField(blank=True, default=False, help_text='If the API key is revoked, clients cannot use it anymore. (This cannot be undone.)')),
                ('expiry_date', models.DateTimeField(blank=True, help_text='Once API key expires, clients cannot use it anymore.', null=True, verbose_name='Expires')),
                ('tenant', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'verbose_name': 'API key',
                'verbose_name_plural': 'API keys',
                'ordering': ('-created',),
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Switch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('payouts', 'Hold all payouts'), ('automatic_refunds', 'Send every refund to review'), ('email', 'Hold email to customers')], max_length=20)),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('set_by', models.CharField(editable=False, max_length=254)),
                ('set_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('tenant', models.ForeignKey(blank=True, help_text='Leave empty for the whole platform.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'verbose_name_plural': 'switches',
                'constraints': [models.UniqueConstraint(fields=('tenant', 'kind'), name='tenant_switch_set_once'), models.UniqueConstraint(condition=models.Q(('tenant', None)), fields=('kind',), name='platform_switch_set_once', violation_error_message='This switch is already set for the platform.')],
            },
        ),
        migrations.CreateModel(
            name='Spend',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('month', models.DateField()),
                ('micros', models.PositiveBigIntegerField(default=0)),
                ('alerted_percent', models.PositiveSmallIntegerField(default=0)),
                ('tenant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant', 'month'), name='one_spend_a_month'), models.UniqueConstraint(condition=models.Q(('tenant', None)), fields=('month',), name='one_total_a_month')],
            },
        ),
        migrations.CreateModel(
            name='RateWindow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('ends_at', models.DateTimeField(db_index=True)),
                ('count', models.PositiveIntegerField(default=0)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('key', 'ends_at'), name='one_count_a_window')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('owner', 'Owner'), ('finance_lead', 'Finance lead'), ('finance_oncall', 'Finance on-call'), ('finance_director', 'Finance director'), ('support', 'Support'), ('auditor', 'Auditor')], max_length=20)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='memberships', to=settings.AUTH_USER_MODEL)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant', 'user', 'role'), name='role_held_once')],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('inv'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('email', models.EmailField(max_length=254)),
                ('roles', models.JSONField()),
                ('token_sha256', models.CharField(max_length=64, unique=True)),
                ('state', models.CharField(choices=[('open', 'Open'), ('accepted', 'Accepted'), ('withdrawn', 'Withdrawn')], default='open', max_length=10)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField()),
                ('inviter', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('state', 'open')), fields=('tenant', 'email'), name='one_open_invitation_an_address')],
            },
        ),
        migrations.CreateModel(
            name='IdempotencyRecord',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=160)),
                ('result', models.JSONField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant', 'key'), name='key_used_once')],
            },
        ),
        migrations.CreateModel(
            name='Email',
            fields=[
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('id', models.CharField(default=tenants.ids.NewId('eml'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=160)),
                ('to', models.EmailField(max_length=254)),
                ('subject', models.CharField(max_length=200)),
                ('body', models.TextField()),
                ('sealed', models.TextField(blank=True, editable=False)),
                ('customer_id', models.CharField(blank=True, db_index=True, max_length=24)),
                ('order_number', models.CharField(blank=True, max_length=100)),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('sent', 'Sent'), ('stored', 'Stored (no mail server is set)'), ('undelivered', 'Undelivered'), ('withheld', 'Not sent (the customer was erased)')], default='queued', max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('sent_at', models.DateTimeField(null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='email_due'), models.Index(fields=['tenant', 'created_at'], name='email_by_time')],
                'constraints': [models.UniqueConstraint(fields=('tenant', 'key'), name='email_queued_once')],
            },
        ),
        migrations.CreateModel(
            name='Credential',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('scope', models.CharField(max_length=80)),
                ('ciphertext', models.TextField()),
                ('updated_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant', 'scope'), name='one_credential_a_scope')],
            },
        ),
        migrations.CreateModel(
            name='Budget',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('monthly_paise', models.PositiveBigIntegerField(verbose_name='monthly budget')),
                ('model_calls_per_minute', models.PositiveIntegerField(default=1200, help_text='Past this, the built-in planner answers until the minute is over.')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant',), name='one_budget_a_tenant')],
            },
        ),
        migrations.CreateModel(
            name='AuditEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveBigIntegerField()),
                ('at', models.DateTimeField()),
                ('action', models.CharField(max_length=60)),
                ('actor', models.CharField(max_length=254)),
                ('order_number', models.CharField(blank=True, max_length=100)),
                ('data', models.JSONField(default=dict)),
                ('hash', models.CharField(max_length=64)),
                ('tenant', tenants.scope.TenantKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'indexes': [models.Index(fields=['tenant', 'order_number', 'seq'], name='audit_by_order')],
                'constraints': [models.UniqueConstraint(fields=('tenant', 'seq'), name='one_chain_a_tenant'), models.UniqueConstraint(condition=models.Q(('tenant', None)), fields=('seq',), name='one_platform_chain')],
            },
        ),
        migrations.CreateModel(
            name='WorkItem',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('case', 10), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('handoff', 'Customer needs a person'), ('refund_failed', 'Refund failed'), ('refund_unknown', "Refund's outcome unknown"), ('refund_stuck', "Refund can't be sent"), ('refund_mismatch', 'Gateway and ledger disagree'), ('email_undelivered', 'Email undelivered'), ('budget', 'Model budget')], max_length=20)),
                ('subject_id', models.CharField(max_length=40)),
                ('customer_id', models.CharField(blank=True, max_length=24)),
                ('order_number', models.CharField(blank=True, max_length=100)),
                ('summary', models.TextField()),
                ('details', models.JSONField(default=dict)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(null=True)),
                ('closed_by', models.CharField(blank=True, max_length=254)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('closed_at', None)), fields=('tenant', 'kind', 'subject_id'), name='one_open_item_a_subject')],
            },
        ),
    ]
