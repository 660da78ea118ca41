"""The checks of a whole list: how many rows it has, and how a column is sorted."""

from dataclasses import dataclass

from jevd.daemon.core.comparing import is_sorted
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.readings import Reading, counted, lacking
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.commands import Verify
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import singular, stems
from jevd.daemon.language.selectors import Place
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import has_text
from jevd.daemon.matching.rows import Row


@dataclass(frozen=True)
class ListReader:
    screen: Screen
    inputs: Inputs
    redact: Redactor
    _finder: Finder

    def count(self, verify: Verify) -> Reading:
        lists = self.lists(verify)
        # An empty list is not drawn, so only its caption can show that it is there.
        if verify.subject and not lists and (name := self.inputs.raw(verify.subject.plainest().name)):
            is_captioned = any(has_text(each.text, name, any_case=True) for each in self.screen.texts)
            may_be_another = any(each[0].columns and not each[0].first.section for each in self.screen.index.rows.lists)
            if may_be_another or not (is_captioned or self._finder.places.subject.is_about(name)):
                return lacking(verify.subject, "no such list", self.inputs, self.redact)
        if lists and (unknown := self._unknown_words_of(verify)):
            having = [[row for row in each if unknown in map(stems, row.cells)] for each in lists]
            if any(having):  # "3 available assets"
                lists = [each for each in having if each]
            elif not (verify.subject and unknown == stems(_counted_noun(verify))):  # else it is what rows are called
                return Reading(False, "no such rows", lacks=self.redact(_counted_noun(verify)))
        readings = [counted(verify.check, len(each)) for each in lists] or [counted(verify.check, 0)]
        if len({each.holds for each in readings}) > 1:
            return Reading(False, f"the screen has lists of {', '.join(str(len(each)) for each in lists)} rows", True)
        return readings[0]

    def sorting(self, verify: Verify) -> Reading:
        assert verify.subject is not None
        names = [self.inputs.raw(each.name) for each in verify.subject if each.name and not each.noun]
        cells = self.screen.index.rows.column(names)
        if len(cells) < 2:
            return lacking(verify.subject, "no such column with two rows or more", self.inputs, self.redact)
        is_so = is_sorted(cells, descending=verify.check.sorted == "descending")
        return Reading(is_so != verify.check.negated, self.redact.data(cells[:20]))

    def lists(self, verify: Verify) -> list[list[Row]]:
        places, noun = self._finder.places, _counted_noun(verify)
        within = [Place("in", verify.subject)] if verify.subject else []
        lists = [each for each in places.subject.lists_about(noun) if places.grade(within, each[0].first)]
        # A table is what is counted, unless the sentence gives another list's caption.
        return [each for each in lists if each[0].columns] or lists

    def _unknown_words_of(self, verify: Verify) -> frozenset[str]:
        """Those of the counted noun that could not be said of any row, and that the screen is not about."""
        noun = _counted_noun(verify)
        said = phrases("record_nouns", "counting").removed_from(tuple(map(singular, terms(noun))))
        unknown = () if self._finder.places.subject.is_about(noun) else said
        return stems(" ".join(each for each in unknown if not self._finder.places.subject.is_about(each)))


def _counted_noun(verify: Verify) -> str:
    return next((each.phrase.written for each in verify.places if each.relation == "for"), "")
