"""The names that the LTI standards give to claims, roles and scopes."""

_SPEC = "https://purl.imsglobal.org/spec/"
CORE = f"{_SPEC}lti/claim/"
DEEP_LINKING = f"{_SPEC}lti-dl/claim/"
GRADES = f"{_SPEC}lti-ags/claim/endpoint"
ROSTER = f"{_SPEC}lti-nrps/claim/namesroleservice"
TOOL_CONFIGURATION = f"{_SPEC}lti-tool-configuration"

SCORE_SCOPE = f"{_SPEC}lti-ags/scope/score"
LINE_ITEM_SCOPE = f"{_SPEC}lti-ags/scope/lineitem"
ROSTER_SCOPE = f"{_SPEC}lti-nrps/scope/contextmembership.readonly"

VERSION = "1.3.0"
OPEN_TASK = "LtiResourceLinkRequest"
CHOOSE_TASK = "LtiDeepLinkingRequest"

COURSE_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
