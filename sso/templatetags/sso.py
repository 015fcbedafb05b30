from django import template
from django.db.models import QuerySet

from sso.models import Provider

register = template.Library()


@register.simple_tag
def sso_providers() -> QuerySet[Provider]:
    return Provider.objects.only("name")
