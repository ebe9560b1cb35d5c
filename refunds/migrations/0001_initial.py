import django.db.models.deletion
import django.utils.timezone
import tenants.ids
import tenants.scope
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('tenants', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Customer',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('cus'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('email', models.EmailField(max_length=254)),
                ('name', models.CharField(blank=True, max_length=200)),
                ('region', models.CharField(choices=[('IN', 'India'), ('US', 'United States'), ('EU', 'European Union'), ('APAC', 'Asia-Pacific'), ('ANY', 'Every region')], default='IN', max_length=4)),
                ('tier', models.SlugField(db_index=False, default='standard', max_length=30)),
                ('language', models.CharField(default='en', max_length=10)),
                ('since', models.DateField(default=django.utils.timezone.localdate)),
                ('always_review', models.BooleanField(default=False)),
                ('erased_at', models.DateTimeField(editable=False, null=True)),
                ('erased_digest', models.CharField(blank=True, editable=False, max_length=64)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='DailyTotal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('automatic_paise', models.PositiveBigIntegerField(default=0)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='GatewayAccount',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('gw'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('sandbox', 'Sandbox'), ('razorpay', 'Razorpay'), ('stripe', 'Stripe')], max_length=12)),
                ('is_current', models.BooleanField(default=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_webhook_at', models.DateTimeField(null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='GatewayRefund',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('gateway_refund_id', models.CharField(max_length=100)),
                ('payment_reference', models.CharField(db_index=True, max_length=100)),
                ('payment_alias', models.CharField(blank=True, db_index=True, max_length=100)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('has_failed', models.BooleanField(default=False)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Order',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(choices=[('api', 'Api'), ('shop_file', 'Shop File'), ('gateway_file', 'Gateway File')], default='api', max_length=12)),
                ('as_of', models.DateTimeField(blank=True, null=True)),
                ('number', models.CharField(max_length=100)),
                ('placed_at', models.DateTimeField()),
                ('status', models.CharField(max_length=40)),
                ('total_paise', models.PositiveBigIntegerField()),
                ('reported_refunded_paise', models.PositiveBigIntegerField(default=0)),
                ('customer', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='orders', to='refunds.customer')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Payment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(choices=[('api', 'Api'), ('shop_file', 'Shop File'), ('gateway_file', 'Gateway File')], default='api', max_length=12)),
                ('as_of', models.DateTimeField(blank=True, null=True)),
                ('reference', models.CharField(max_length=100)),
                ('reference_is_ours', models.BooleanField(default=False)),
                ('method', models.CharField(blank=True, choices=[('cod', 'Cash on delivery')], max_length=8)),
                ('captured_paise', models.PositiveBigIntegerField()),
                ('captured_at', models.DateTimeField()),
                ('held_paise', models.PositiveBigIntegerField(default=0)),
                ('reported_refunded_paise', models.PositiveBigIntegerField(default=0)),
                ('refunded_elsewhere_paise', models.PositiveBigIntegerField(default=0)),
                ('order', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='payments', to='refunds.order')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'ordering': ['captured_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Overruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('payment', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='refunds.payment')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Dispute',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reference', models.CharField(max_length=100)),
                ('kind', models.CharField(choices=[('chargeback', 'Chargeback'), ('double_charge', 'Double Charge')], max_length=16)),
                ('status', models.CharField(choices=[('open', 'Open'), ('won', 'Won by the shop'), ('lost', 'Lost by the shop'), ('confirmed', 'Confirmed'), ('dismissed', 'Dismissed')], max_length=12)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('note', models.CharField(blank=True, max_length=500)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('order', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='disputes', to='refunds.order')),
                ('payment', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='refunds.payment')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='PolicyDocument',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('doc_id', models.SlugField(db_index=False, max_length=60)),
                ('version', models.CharField(max_length=20)),
                ('region', models.CharField(choices=[('IN', 'India'), ('US', 'United States'), ('EU', 'European Union'), ('APAC', 'Asia-Pacific'), ('ANY', 'Every region')], max_length=4)),
                ('title', models.CharField(max_length=200)),
                ('markdown', models.TextField()),
                ('published_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('superseded_at', models.DateTimeField(null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Policy',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('region', models.CharField(choices=[('IN', 'India'), ('US', 'United States'), ('EU', 'European Union'), ('APAC', 'Asia-Pacific'), ('ANY', 'Every region')], default='ANY', max_length=4)),
                ('tier', models.SlugField(db_index=False, default='standard', max_length=30)),
                ('version', models.PositiveIntegerField()),
                ('published_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('window_days', models.PositiveSmallIntegerField()),
                ('duplicate_window_days', models.PositiveSmallIntegerField(default=60)),
                ('needs_confirmation', models.BooleanField(default=True)),
                ('escalation_team', models.CharField(default='finance_ops', max_length=60)),
                ('review_above_paise', models.PositiveBigIntegerField(blank=True, default=5000000, null=True)),
                ('courtesy_cap_paise', models.PositiveBigIntegerField(blank=True, default=50000, null=True)),
                ('daily_automatic_cap_paise', models.PositiveBigIntegerField(blank=True, default=100000000, null=True)),
                ('review_duplicates_without_evidence', models.BooleanField(default=True)),
                ('review_after_rejection', models.BooleanField(default=True)),
                ('review_marked_customers', models.BooleanField(default=True)),
                ('window_clause', models.CharField(max_length=20)),
                ('duplicate_clause', models.CharField(max_length=20)),
                ('balance_clause', models.CharField(max_length=20)),
                ('chargeback_clause', models.CharField(max_length=20)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='refunds.policydocument')),
            ],
            options={
                'verbose_name_plural': 'policies',
            },
        ),
        migrations.CreateModel(
            name='Chunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('clause', models.CharField(blank=True, max_length=20)),
                ('heading', models.TextField(blank=True)),
                ('text', models.TextField()),
                ('vector', models.BinaryField(null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='refunds.policydocument')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Reconciliation',
            fields=[
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('id', models.CharField(default=tenants.ids.NewId('rec'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('first_day', models.DateField()),
                ('last_day', models.DateField()),
                ('is_daily', models.BooleanField(default=False)),
                ('asked_by', models.CharField(max_length=254)),
                ('finished_at', models.DateTimeField(null=True)),
                ('problem', models.TextField(blank=True)),
                ('matched', models.PositiveIntegerField(default=0)),
                ('matched_paise', models.PositiveBigIntegerField(default=0)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Refund',
            fields=[
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('id', models.CharField(default=tenants.ids.NewId('rf'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('status', models.CharField(choices=[('awaiting_customer', 'Proposed'), ('awaiting_approval', 'Under review'), ('queued', 'Approved, not yet paid'), ('unknown', 'Outcome unknown'), ('failed', 'Failed'), ('pending', 'Accepted by the gateway'), ('processed', 'Paid'), ('denied', 'Declined by policy'), ('rejected', 'Rejected'), ('withdrawn', 'Withdrawn')], max_length=20)),
                ('reason', models.CharField(choices=[('delay', 'Delay'), ('duplicate', 'Duplicate'), ('courtesy', 'Courtesy')], max_length=12)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('proposed_paise', models.PositiveBigIntegerField()),
                ('rationale', models.TextField(blank=True)),
                ('raised_by', models.CharField(max_length=254)),
                ('consent', models.CharField(choices=[('customer', 'The customer confirms'), ('waived', 'Policy asks for no confirmation'), ('host', 'An outside MCP host confirms'), ('staff', 'Raised by hand'), ('exception', 'Raised by hand, as an exception to the window')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('updated_at', models.DateTimeField(auto_now=True)),
                ('confirmed_at', models.DateTimeField(null=True)),
                ('ordinal', models.PositiveIntegerField(default=0)),
                ('idempotency_key', models.CharField(blank=True, max_length=160)),
                ('released_by', models.CharField(blank=True, max_length=254)),
                ('sent_at', models.DateTimeField(null=True)),
                ('problem', models.CharField(blank=True, max_length=300)),
                ('is_rehearsal', models.BooleanField(default=False)),
                ('customer', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='refunds', to='refunds.customer')),
                ('gateway_account', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='refunds.gatewayaccount')),
                ('order', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='refunds', to='refunds.order')),
                ('policy', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='refunds.policy')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=160)),
                ('template', models.CharField(max_length=40)),
                ('values', models.JSONField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('refund', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='notices', to='refunds.refund')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Leg',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('leg'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('status', models.CharField(choices=[('unsent', 'Unsent'), ('unknown', 'Unknown'), ('pending', 'Pending'), ('processed', 'Processed'), ('failed', 'Failed'), ('manual', 'Waiting for finance'), ('cancelled', 'Cancelled')], default='unsent', max_length=12)),
                ('sent_at', models.DateTimeField(null=True)),
                ('gateway_refund_id', models.CharField(blank=True, db_index=True, max_length=100)),
                ('bank_reference', models.CharField(blank=True, max_length=100)),
                ('failure', models.CharField(blank=True, max_length=300)),
                ('was_given_up', models.BooleanField(default=False)),
                ('is_replacement', models.BooleanField(default=False)),
                ('is_transfer', models.BooleanField(default=False)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('payment', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='legs', to='refunds.payment')),
                ('refund', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='legs', to='refunds.refund')),
            ],
            options={
                'ordering': ['payment_id'],
            },
        ),
        migrations.CreateModel(
            name='Difference',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('amount_differs', 'Amount differs'), ('only_here', 'Only here'), ('only_at_gateway', 'Only at the gateway')], max_length=16)),
                ('order_number', models.CharField(blank=True, max_length=100)),
                ('payment_reference', models.CharField(max_length=100)),
                ('gateway_refund_id', models.CharField(blank=True, max_length=100)),
                ('here_paise', models.PositiveBigIntegerField(null=True)),
                ('gateway_paise', models.PositiveBigIntegerField(null=True)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('reconciliation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='differences', to='refunds.reconciliation')),
                ('refund', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='refunds.refund')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Assessment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.CharField(choices=[('proposal', 'Proposal'), ('confirmation', 'Confirmation'), ('edit', 'Edit'), ('approval', 'Approval'), ('sending', 'Sending')], max_length=12)),
                ('facts', models.JSONField()),
                ('denial', models.CharField(blank=True, max_length=30)),
                ('clause', models.CharField(max_length=20)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('refund', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='assessments', to='refunds.refund')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='SandboxPayout',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('sbx'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=160, unique=True)),
                ('reference', models.CharField(db_index=True, max_length=40)),
                ('payment_reference', models.CharField(max_length=100)),
                ('order_number', models.CharField(max_length=100)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('status', models.CharField(max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Settlement',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('set'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('transfer', 'Bank transfer'), ('cancellation', 'Closing unpaid')], max_length=12)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('approved', 'Approved'), ('discarded', 'Discarded')], default='waiting', max_length=12)),
                ('leg_ids', models.JSONField()),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('bank_reference', models.CharField(blank=True, max_length=40)),
                ('note', models.CharField(blank=True, max_length=500)),
                ('recorded_by', models.CharField(max_length=254)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('decided_by', models.CharField(blank=True, max_length=254)),
                ('decided_at', models.DateTimeField(null=True)),
                ('refund', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='settlements', to='refunds.refund')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'ordering': ['recorded_at'],
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('id', models.CharField(default=tenants.ids.NewId('imp'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('file_name', models.CharField(max_length=200)),
                ('sha256', models.CharField(max_length=64)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.EmailField(max_length=254)),
                ('options', models.JSONField(default=dict)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('stage', models.CharField(choices=[('checking', 'Checking'), ('unclear', 'Needs an answer'), ('ready', 'Ready to import'), ('importing', 'Importing'), ('done', 'Imported'), ('failed', 'Failed'), ('discarded', 'Discarded')], default='checking', max_length=10)),
                ('problem_code', models.CharField(blank=True, max_length=30)),
                ('problem', models.TextField(blank=True)),
                ('layout', models.CharField(blank=True, max_length=20)),
                ('rows_read', models.PositiveIntegerField(default=0)),
                ('orders_found', models.PositiveIntegerField(default=0)),
                ('orders_done', models.PositiveIntegerField(default=0)),
                ('counts', models.JSONField(default=dict)),
                ('preview', models.JSONField(default=dict)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'ordering': ['-created_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='UploadPiece',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('content', models.BinaryField()),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pieces', to='refunds.upload')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='UploadRemark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('row', models.PositiveIntegerField()),
                ('is_error', models.BooleanField()),
                ('message', models.TextField()),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='remarks', to='refunds.upload')),
            ],
            options={
                'ordering': ['-is_error', 'row', 'pk'],
            },
        ),
        migrations.AddIndex(
            model_name='customer',
            index=models.Index(condition=models.Q(('erased_at__isnull', False)), fields=['tenant', 'erased_at'], name='erased_customers'),
        ),
        migrations.AddConstraint(
            model_name='customer',
            constraint=models.UniqueConstraint(fields=('tenant', 'email'), name='one_customer_an_address'),
        ),
        migrations.AddConstraint(
            model_name='customer',
            constraint=models.CheckConstraint(condition=models.Q(('region', 'ANY'), _negated=True), name='customer_has_one_region'),
        ),
        migrations.AddConstraint(
            model_name='dailytotal',
            constraint=models.UniqueConstraint(fields=('tenant', 'day'), name='one_total_a_day'),
        ),
        migrations.AddConstraint(
            model_name='gatewayaccount',
            constraint=models.UniqueConstraint(condition=models.Q(('is_current', True)), fields=('tenant',), name='one_current_gateway'),
        ),
        migrations.AddConstraint(
            model_name='gatewayaccount',
            constraint=models.UniqueConstraint(fields=('tenant', 'kind'), name='one_account_a_gateway'),
        ),
        migrations.AddConstraint(
            model_name='gatewayrefund',
            constraint=models.UniqueConstraint(fields=('tenant', 'gateway_refund_id'), name='gateway_refund_seen_once'),
        ),
        migrations.AddConstraint(
            model_name='order',
            constraint=models.UniqueConstraint(fields=('tenant', 'number'), name='one_order_a_number'),
        ),
        migrations.AddConstraint(
            model_name='payment',
            constraint=models.UniqueConstraint(fields=('tenant', 'reference'), name='payment_counted_once'),
        ),
        migrations.AddConstraint(
            model_name='payment',
            constraint=models.CheckConstraint(condition=models.Q(('held_paise__lte', models.F('captured_paise'))), name='never_over_refunded'),
        ),
        migrations.AddConstraint(
            model_name='dispute',
            constraint=models.UniqueConstraint(fields=('order', 'reference'), name='dispute_counted_once'),
        ),
        migrations.AddConstraint(
            model_name='policydocument',
            constraint=models.UniqueConstraint(fields=('tenant', 'doc_id', 'version'), name='one_text_a_version'),
        ),
        migrations.AddConstraint(
            model_name='policydocument',
            constraint=models.UniqueConstraint(condition=models.Q(('superseded_at', None)), fields=('tenant', 'doc_id'), name='one_current_version'),
        ),
        migrations.AddConstraint(
            model_name='policy',
            constraint=models.UniqueConstraint(fields=('tenant', 'region', 'tier', 'version'), name='one_policy_a_version'),
        ),
        migrations.AddIndex(
            model_name='reconciliation',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='reconciliation_due'),
        ),
        migrations.AddConstraint(
            model_name='reconciliation',
            constraint=models.UniqueConstraint(condition=models.Q(('finished_at', None), ('is_daily', True)), fields=('tenant',), name='one_daily_run_in_line'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='refund_due'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(fields=['tenant', 'created_at'], name='refund_by_time'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.UniqueConstraint(condition=models.Q(('is_rehearsal', False), ('status__in', ['awaiting_approval', 'queued', 'unknown'])), fields=('order',), name='one_open_refund_an_order'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'awaiting_customer')), fields=('order',), name='one_proposal_an_order'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.UniqueConstraint(condition=models.Q(('idempotency_key', ''), _negated=True), fields=('tenant', 'idempotency_key'), name='one_refund_a_key'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.CheckConstraint(condition=models.Q(('status', 'denied'), ('amount_paise__range', (100, 2000000000)), _connector='OR'), name='refund_within_bounds'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('status__in', ('awaiting_approval', 'queued', 'unknown', 'failed', 'pending', 'processed')), _negated=True), models.Q(('confirmed_at__isnull', False), ('gateway_account__isnull', False), models.Q(('idempotency_key', ''), _negated=True)), _connector='OR'), name='money_is_held_only_once_confirmed'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('status__in', ('queued', 'unknown', 'failed', 'pending', 'processed')), _negated=True), models.Q(('released_by', ''), _negated=True), _connector='OR'), name='money_moves_only_once_released'),
        ),
        migrations.AddConstraint(
            model_name='refund',
            constraint=models.CheckConstraint(condition=models.Q(('sent_at', None), ('status__in', ('queued', 'unknown', 'failed', 'pending', 'processed')), _connector='OR'), name='sent_is_never_taken_back'),
        ),
        migrations.AddConstraint(
            model_name='notice',
            constraint=models.UniqueConstraint(fields=('tenant', 'key'), name='told_once'),
        ),
        migrations.AddIndex(
            model_name='leg',
            index=models.Index(fields=['tenant', 'sent_at'], name='leg_by_time'),
        ),
        migrations.AddConstraint(
            model_name='leg',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'cancelled'), _negated=True), fields=('refund', 'payment'), name='one_leg_a_payment'),
        ),
        migrations.AddConstraint(
            model_name='leg',
            constraint=models.CheckConstraint(condition=models.Q(('amount_paise__gt', 0)), name='leg_is_positive'),
        ),
        migrations.AddConstraint(
            model_name='settlement',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'waiting')), fields=('refund',), name='one_settlement_waiting'),
        ),
        migrations.AddConstraint(
            model_name='settlement',
            constraint=models.UniqueConstraint(condition=models.Q(('kind', 'transfer'), models.Q(('state', 'discarded'), _negated=True)), fields=('tenant', 'bank_reference'), name='transfer_recorded_once'),
        ),
        migrations.AddConstraint(
            model_name='settlement',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('state', 'approved'), _negated=True), models.Q(models.Q(('decided_by', ''), _negated=True), models.Q(('decided_by', models.F('recorded_by')), _negated=True)), _connector='OR'), name='settled_by_two_people'),
        ),
        migrations.AddIndex(
            model_name='upload',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='upload_due'),
        ),
    ]
