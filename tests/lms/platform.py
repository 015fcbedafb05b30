"""A made-up school's LMS on loopback.

`lti1p3platform` makes its launches and tokens, and checks Draftlight's. It has no web server, no storage and
no dynamic registration, so those are written here.
"""

import json
import threading
from contextlib import contextmanager, suppress
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
CLIENT, DEPLOYMENT, REGISTRATION_TOKEN = "client-1", "deployment-1", "may-register"
PEOPLE = {
    "t1": ("Tara Quill", "Instructor"),
    "p1": ("Pia Łoś", "Learner"),
    "p2": ("Omar Reed", "Learner"),
    "p3": ("Mei Lin", "Learner"),
    "g1": ("Gus Guardian", "Mentor"),
}
PAGE_SIZE = 2


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(private_key=True, password=None).decode(), key.export_to_pem().decode()


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Grades(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        lms = self.platform_config
        if score["userId"] in lms.ungradable:
            return UpdateScoreStatus.NOTAPPLIED
        lms.scores.append({"column": line_item_id, **score})
        return UpdateScoreStatus.SUCCESS


class Roster(NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context("course", "course", "course")

    def get_member_data_page(self, page, limit):
        people = self.platform_config.people.items()
        members = [{"user_id": key, "name": name, "roles": [ROLE + role]} for key, (name, role) in people]
        return {
            "content": members[(page - 1) * limit : page * limit],
            "has_next": page * limit < len(members),
        }


class Lms(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, url):
        self.url, self.people, self.ungradable = url, dict(PEOPLE), set()
        self.activities, self.scores, self.asked, self.faults = [], [], [], {}
        self.stopping = threading.Event()
        self._registration = Registration().set_iss(url).set_client_id(CLIENT).set_deployment_id(DEPLOYMENT)
        self.use_key("first")

    def get_registration_by_params(self):
        return self._registration

    def use_key(self, name):
        private, public = key_pair(name)
        self._registration.set_platform_private_key(private).set_platform_public_key(public)

    def know_tool(self, login_url, launch_url):
        self._registration.set_oidc_login_url(login_url).set_launch_url(launch_url)
        self._registration.set_deeplink_launch_url(launch_url)

    @property
    def details(self):
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("login", "token", "keys")}
        return {"name": "Hill Moodle", "issuer": self.url, "client_id": CLIENT, **urls}

    @property
    def gradebook(self):
        cells = {score["userId"]: score.get("scoreGiven") for score in self.scores}
        return {person: given for person, given in cells.items() if given is not None}

    def click(self, person, course="5b", activity=None):
        """With no activity, it asks for one to be chosen."""
        login = Login(None, self)
        login.set_lti_message_hint(json.dumps([course, activity]))
        return login.initiate_login(person)

    def launch_for(self, query, claims=None, seconds=300):
        launch = Launch(SimpleNamespace(get_data=query), self).set_id_token_expiration(seconds)
        (name, role), (course, activity) = (
            self.people[query["login_hint"]],
            json.loads(query["lti_message_hint"]),
        )
        launch.set_user_data(query["login_hint"], [ROLE + role], name)
        launch.set_launch_context_claim(course, context_title=f"English {course}")
        launch.set_nrps(f"{self.url}/members?limit={PAGE_SIZE}")
        if activity is None:
            launch.set_dl(f"{self.url}/chosen", extra_data="kept for the LMS")
        else:
            launch.set_resource_link_claim(f"{course}-{activity}")
            launch.set_custom_parameters_claim(self.activities[activity]["custom"])
            launch.set_ags(f"{self.url}/columns", f"{self.url}/columns/{course}-{activity}?type=1")
        launch.set_extra_claims(claims or {})
        return launch.lti_launch()

    def take_choice(self, signed):
        self.activities += self.validate_deeplinking_resp({"JWT": signed})

    def answer(self, path, request):
        """A status, a page or JSON, and any headers."""
        query = request.get_data
        match path.strip("/").split("/"):
            case ["course"]:
                activity = int(query["activity"]) if "activity" in query else None
                return 200, _frame(self.click(query["person"], activity=activity))
            case ["manage"]:
                sent = {
                    "openid_configuration": f"{self.url}/openid",
                    "registration_token": REGISTRATION_TOKEN,
                }
                return 200, _frame(f"{query['link']}?{urlencode(sent)}")
            case ["login"] if query:
                sent = self.launch_for(query)
                fields = "".join(f'<input type=hidden name={key} value="{sent[key]}">' for key in sent)
                form = f'<form method=post action="{sent["launch_url"]}">{fields}</form>'
                return 200, f"{form}<script>document.forms[0].submit()</script>"
            case ["login"]:
                return 400, {}
            case ["keys"]:
                return 200, self.get_jwks()
            case ["token"]:
                return 200, self.get_access_token(request.form_data)
            case ["chosen"]:
                self.take_choice(request.form_data["JWT"])
                return 200, f"Added {escape(self.activities[-1]['title'])}"
            case ["columns", column, "scores"] if query == {"type": "1"}:
                grades = Grades(request, self, f"{self.url}/columns")
                return grades.handle_resp(grades.handle_update_score, line_item_id=column).code, {}
            case ["members"]:
                request.get_data = {"page": int(query.get("page", 1)), "limit": int(query["limit"])}
                roster = Roster(request, self, f"{self.url}/members")
                found = roster.handle_resp(roster.handle_get_members)
                next_page = found.result.pop("next", None)
                return found.code, found.result, {"Link": generate_next_link(next_page)} if next_page else {}
            case ["openid" | "register"] if (
                request.headers["Authorization"] != f"Bearer {REGISTRATION_TOKEN}"
            ):
                return 401, {}
            case ["openid"]:
                paths = {"authorization_endpoint": "login", "token_endpoint": "token", "jwks_uri": "keys"}
                paths["registration_endpoint"] = "register"
                return 200, {"issuer": self.url} | {key: f"{self.url}/{end}" for key, end in paths.items()}
            case ["register"]:
                self.know_tool(request.json["initiate_login_uri"], request.json["redirect_uris"][0])
                granted = {
                    "https://purl.imsglobal.org/spec/lti-tool-configuration": {"deployment_id": DEPLOYMENT}
                }
                return 201, {"client_id": CLIENT, **granted}
        return 404, {}


def _frame(url):
    listen = "<script>onmessage = ({data}) => document.title = data.subject</script>"
    return f'<!doctype html>{listen}<iframe src="{escape(url)}" style="width: 96%; height: 30rem"></iframe>'


class Handler(BaseHTTPRequestHandler):
    """`lms.faults` has what goes wrong at an address: "hang", "trickle", "drop", or an answer."""

    def do_GET(self):
        lms, url = self.server.lms, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        lms.asked.append(self.path)
        fault = next((fault for part, fault in lms.faults.items() if part in self.path), None)
        if fault == "hang":
            return lms.stopping.wait()
        if fault == "trickle":
            with suppress(OSError):
                while not lms.stopping.wait(0.05):
                    self.wfile.write(b"H")
            return None
        if fault and fault != "drop":
            return self.reply(*fault)
        request = SimpleNamespace(
            method=self.command,
            headers=self.headers,
            get_data=dict(parse_qsl(url.query)),
            form_data=dict(parse_qsl(body)),
            json=json.loads(body) if "json" in self.headers.get("Content-Type", "") else None,
        )
        answer = lms.answer(url.path, request)
        return None if fault == "drop" else self.reply(*answer)

    do_POST = do_GET

    def reply(self, status, content, headers=None):
        is_page = isinstance(content, str)
        self.send_response(status)
        kind = {"Content-Type": "text/html; charset=utf-8" if is_page else "application/json"}
        for name, value in (kind | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write((content if is_page else json.dumps(content)).encode())

    def log_message(self, *_line):
        pass


@contextmanager
def running_lms():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.lms = Lms(url=f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.lms
        finally:
            server.lms.stopping.set()
            server.shutdown()
