import django.db.models.deletion
import django.utils.timezone
import tenants.ids
import tenants.scope
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('refunds', '0001_initial'),
        ('tenants', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ApprovalPacket',
            fields=[
                ('due_at', models.DateTimeField(editable=False, null=True)),
                ('attempts', models.PositiveIntegerField(default=0, editable=False)),
                ('lease', models.CharField(blank=True, editable=False, max_length=16)),
                ('id', models.CharField(default=tenants.ids.NewId('apr'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('reviewer_role', models.CharField(choices=[('owner', 'Owner'), ('finance_lead', 'Finance lead'), ('finance_oncall', 'Finance on-call'), ('finance_director', 'Finance director'), ('support', 'Support'), ('auditor', 'Auditor')], max_length=20)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deadline', models.DateTimeField()),
                ('escalated_at', models.DateTimeField(null=True)),
                ('refund', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='packet', to='refunds.refund')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('packet', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='notes', to='approvals.approvalpacket')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('contents', models.JSONField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('editor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('packet', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='approvals.approvalpacket')),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('approve', 'approved'), ('edit', 'edited'), ('reject', 'rejected'), ('first', 'gave the first of two approvals to')], max_length=8)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('note', models.TextField(blank=True)),
                ('customer_reason', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('reviewer', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='decisions', to='approvals.revision')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddIndex(
            model_name='approvalpacket',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='packet_due'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('packet', 'number'), name='one_revision_a_number'),
        ),
        migrations.AddConstraint(
            model_name='decision',
            constraint=models.UniqueConstraint(condition=models.Q(('kind', 'first'), _negated=True), fields=('revision',), name='one_decision_a_revision'),
        ),
        migrations.AddConstraint(
            model_name='decision',
            constraint=models.UniqueConstraint(condition=models.Q(('kind', 'first')), fields=('revision',), name='one_first_approval_a_revision'),
        ),
    ]
