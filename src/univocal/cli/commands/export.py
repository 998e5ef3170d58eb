"""The `export` command: the decisions, for another tool to follow."""

from argparse import Namespace

from univocal.cli.console import emit
from univocal.cli.opening import open_project
from univocal.core.errors import UnivocalError
from univocal.decisions.registry import read_registry
from univocal.decisions.spelling import SpellingChoices, words_in
from univocal.output import agent_terms, vale_rule


def run(flags: Namespace) -> None:
    project = open_project(flags)
    decisions, variety = read_registry(project.tree).decisions, project.settings.drift.spelling
    if not (decisions.preferred or variety or (decisions.distinct and flags.target == "agents")):
        raise UnivocalError("nothing to export: no term is preferred yet; see 'univocal review'")
    if flags.target == "agents":
        emit(agent_terms.render(decisions, variety))
        return
    if choices := SpellingChoices(decisions, variety):
        words = words_in(project.documents(project.markdown))
        decisions = choices.applied_to(vale_rule.likely_words(words))
    emit(vale_rule.render(decisions))
