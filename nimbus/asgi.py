import os

from nimbus import web

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimbus.settings")

application = web.application()
