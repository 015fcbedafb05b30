"""Sends a page's forms as a browser without scripts would: with every value that the page put in them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)

    def send(self, client, url=None, **changes):
        values = {name: value for name, value in (self.values | changes).items() if value is not None}
        return client.post(url or self.action, values)


class _Forms(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.name, self.is_text = url, [], None, None, False

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "form" and found.get("method") == "post":
            self.form = Form(found.get("action") or self.url)
            self.forms.append(self.form)
        elif self.form is None:
            return
        elif tag in ("textarea", "select") and "name" in found:
            self.name, self.is_text = found["name"], tag == "textarea"
        elif tag == "option" and "selected" in found:
            self._add(self.name, found["value"])
        elif tag == "input" and "name" in found and found.get("type") != "file":
            is_tick = found.get("type") in ("checkbox", "radio")
            if not is_tick or "checked" in found:
                self._add(found["name"], found.get("value", "on" if is_tick else ""))

    def handle_data(self, text):
        if self.is_text:
            self._add(self.name, text.removeprefix("\n").replace("\n", "\r\n"))

    def handle_endtag(self, tag):
        self.is_text = False
        if tag == "form":
            self.form = None

    def _add(self, name, value):
        self.form.values.setdefault(name, []).append(value)


def forms_in(response):
    parser = _Forms(response.request["PATH_INFO"])
    parser.feed(response.text)
    return parser.forms


def form_in(response, control=None, action=None):
    """The first form that has that control, or else that is sent to `action` or to the page itself."""
    action = action or response.request["PATH_INFO"]
    return next(
        one for one in forms_in(response) if (control in one.values if control else one.action == action)
    )
