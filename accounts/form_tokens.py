"""Replaces `{% csrf_token %}` in every template, so that no form can be written without its token."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from accounts.receipts import TOKEN_FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), TOKEN_FIELD, secrets.token_urlsafe(18))
