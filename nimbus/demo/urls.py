from django.urls import path

from nimbus.demo import shop

app_name = "demo"
urlpatterns = [
    path("", shop.storefront, name="shop"),
    path("token", shop.token, name="token"),
    path("mail", shop.mail, name="mail"),
]
