from django.urls import URLPattern

pages: list[URLPattern] = []
public: list[URLPattern] = []
