from django import template

from classroom.deadlines import deadline_of

register = template.Library()
register.filter(deadline_of)
