"""How release 0.1 found the passwords in a goal. It is frozen: lock files of version 1 name a goal by what it left.

It is used only to find such a recording and to fill in its texts. Nothing else may read a goal with it.
"""

import re

from jevd.protocol.placeholders import expand, names_in

# An apostrophe inside single quotes, as in 'O'Brien', does not end them.
_QUOTED = (
    r'"[^"]*"|[“”][^“”]*["“”]|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」|『[^『』]*』|`[^`]*`'
    r"|(?<!\w)'(?:[^']|(?<=\w)'(?=\w))*'(?!\w)|‘(?:[^‘’]|(?<=\w)’(?=\w))*’"
)

_SECRET_FIELD = r"(?:pass(?:word|phrase|code)|passwd|pwd?|(?P<pin>pin)(?: code)?)"
_SECRET = rf"(?P<secret>{_QUOTED}|\S{{1,200}}?(?=(?:[.,;]|(?(aside)\)[.,;]?|(?!)))?(?:\s|$)))"
_QUOTE = "[\"'“”‘’`]?"
_KIND = (
    r"(?:(?:the|an?|my|his|her|their|its|both|new|old|current|wrong|confirm|repeat|account|your|[\w-]+['’]s)\s+){0,3}"
)
_FIELD = (
    rf"{_KIND}{_QUOTE}{_KIND}{_SECRET_FIELD}(?:\s+(?:confirmation|again|\(again\)))?:?{_QUOTE}"
    r"(?:\s+(?:fields?|box(?:es)?|inputs?))?"
)
_SIGN_IN = r"\b(?:log|sign)\W?(?:in(?:to)?|on)\b(?:\s+(?!and\b|then\b)[\w-]+){0,6}?"
_IS = r"(?:\s+(?P<said>is)\s+|\s*[:=]\s*)"
_CLAUSE_ENDS = r"(?=[.,;)]|\s*$|\s*\n|\s+(?:and|then|into|in|as|to|for|twice|again)\b)"
_WRITTEN_PASSWORDS = [
    # `aside` is the bracket in "(password x)", whose other half is then no part of the password.
    re.compile(pattern if "(?P<aside>" in pattern else f"(?P<aside>(?!))?{pattern}", re.IGNORECASE)
    for pattern in (
        rf"(?:\b(?:type|enter|put|input|write|paste|use|fill in|and)|,)\s+{_SECRET}"
        rf"(?:\s+twice)?\s+(?:in|into|as|for)\s+{_FIELD}{_CLAUSE_ENDS}",
        rf"\b(?:type|enter)\s+(?P<secret>(?:(?!and\b|then\b|into?\b)[^\s,;]+ ){{1,7}}[^\s,;]+)"
        rf"\s+into\s+{_FIELD}{_CLAUSE_ENDS}",
        rf"(?:\b(?:set|change|reset|update|fill(?: in| out)?|and)|,)\s+{_FIELD}(?:\s+(?:of|for)(?:\s+\S+){{1,3}}?)?"
        rf"\s+(?:to|with)\s+{_SECRET}",
        rf"(?:\b(?:with|using|use|and|enter|type)\s+|,\s*|(?P<aside>\()){_KIND}(?:{_SECRET_FIELD}|pass)"
        rf"(?:\s+confirmation)?\s+{_SECRET}",
        rf"(?P<aside>\([^()]{{0,80}}?)?\b{_SECRET_FIELD}(?: confirmation)?{_IS}{_SECRET}",
        rf"\b{_SECRET_FIELD}\s+from\s+{_SECRET}(?=\s+to\s)",
        rf"\b{_SECRET_FIELD}\s+from\s+\S+\s+to\s+{_SECRET}",
        rf"{_SIGN_IN}\s+(?:as|with)\s+(?:\S+\s+){{1,2}}?{_SECRET_FIELD}\s+{_SECRET}",
        rf"{_SIGN_IN}\s+(?P<aside>\()?(?!https?:)(?:{_QUOTED}|[^\s/:(]+)(?:\s*/\s*|:(?!\s)){_SECRET}",
        rf"{_SIGN_IN}\s+(?:as\s+\S+\s+(?:with|using)|(?:with|using)\s+(?!(?-i:[A-Z]))\S+\s+and)"
        rf"\s+{_SECRET}{_CLAUSE_ENDS}",
    )
]
# These stand where a password could, without being one.
_ORDINARY = re.compile(
    r"and|then|to|in|into|with|without|for|as|is|of|on|or|from|it|them|the|an?|my|your|this|that|some\w*|any\w*|nothing|"
    r"fields?|box(?:es)?|inputs?|buttons?|links?|page|form|tab|screen|confirmation|\(?again\)?|twice|empty|blank|reset|set|"
    r"manager|hint|policy|rules?|settings|strength|recovery|protection|authentication|login|sign-in|change|below|above|"
    r"only|instead|first|too|not|go|save|submit|continue|confirm|search|stop|wait|finish|logout|password|\W",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(
    r"\w+ed|wrong|right|(?:in)?correct|(?:in)?valid|hidden|shown|visible|weak|strong|optional|missing"
)
_GOES_ON = re.compile(_CLAUSE_ENDS, re.IGNORECASE)


def lifted_by_version_1(template: str, goal_number: int) -> tuple[str, dict[str, str]]:
    """The template with a placeholder for each password written into it, and those passwords, named by position."""
    quoted = [found.span() for found in re.finditer(_QUOTED, template)]
    spans = {
        found.span("secret")
        for pattern in _WRITTEN_PASSWORDS
        for found in pattern.finditer(template)
        if _is_a_password(found) and not any(start < found.start("secret") < end for start, end in quoted)
    }
    secrets: dict[str, str] = {}
    lifted, copied = "", 0
    for start, end in sorted(spans):
        written = template[start:end]
        password = written[1:-1] if re.fullmatch(_QUOTED, written) else written
        if start >= copied and password:
            name = f"password_{goal_number}_{len(secrets) + 1}"
            secrets[name] = expand(password, str)
            lifted, copied = f"{lifted}{template[copied:start]}{{{name}}}", end
    return lifted + template[copied:], secrets


def _is_a_password(found: re.Match[str]) -> bool:
    """A plain word counts only where the sentence leaves it nothing else to be."""
    written, groups = found["secret"], found.groupdict()
    if names_in(written):
        return False
    if re.fullmatch(_QUOTED, written):
        return True
    if " " in written:
        return not _ORDINARY.fullmatch(written.split()[0]) and not re.search(_QUOTED, written)
    if groups.get("pin"):
        return written.isdigit()
    if _ORDINARY.fullmatch(written) and not (written == "password" and "password" in found[0][: -len(written)].lower()):
        return False
    if not written.isalpha():
        return True
    is_description = groups.get("said") and _DESCRIBES.fullmatch(written)
    return not is_description and bool(_GOES_ON.match(found.string, found.end("secret")))
