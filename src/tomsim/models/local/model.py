"""Answers questions with a local network: by scoring the possible answers, or by decoding."""

from collections.abc import Iterator, Sequence

import numpy as np

from tomsim.models.forms import single_prompt
from tomsim.models.interface import (
    NO_SETTINGS,
    Answer,
    Choice,
    Likelihood,
    Listing,
    Model,
    ModelIdentity,
    Question,
    Rating,
    Reply,
    Request,
    Sentence,
    Status,
    YesNo,
    paragraphs,
)
from tomsim.models.local.answers import Draw, ScoringMethod, from_scores, from_text
from tomsim.models.local.engine import Scoring, Writing
from tomsim.models.local.networks import Network
from tomsim.models.local.questions import PosedQuestion, RequestProgress
from tomsim.models.local.thinking import THINKING_TEMPERATURE, ThinkingMarks, thinking_cap
from tomsim.models.local.weights import Weights
from tomsim.models.spelling import replace_words
from tomsim.options.models import ChooseBy
from tomsim.prompts import Prompts
from tomsim.seeds import derive_seed

_CLOSE = 0.15
"""In log probability: over twice the usual error of int8 in the gap between two tokens."""


class LocalModel(Model):
    batched = True

    def __init__(self, name: str, weights: Weights, choose_by: ChooseBy, prompts: Prompts) -> None:
        self.identity = ModelIdentity(
            name=name, revision=weights.revision, precision=weights.precision, chooses_by=choose_by
        )
        self._network = Network(weights)
        self._prompts = prompts

    def answer(self, requests: Sequence[Request]) -> list[Reply]:
        under_way = [RequestProgress(request) for request in requests]
        while asked := [self._pose(s, q) for s in under_way for q in s.open_questions()]:
            self._think([one for one in asked if self._is_possible(one)])
            ready = [one for one in asked if one.is_open]
            for approximate in sorted({one.progress.request.approximate for one in ready}):
                some = [one for one in ready if one.progress.request.approximate is approximate]
                self._score([a for a in some if not isinstance(a.question, Sentence)], approximate)
                self._write([a for a in some if isinstance(a.question, Sentence)], approximate)
        return [progress.reply() for progress in under_way]

    def _pose(self, progress: RequestProgress, question: Question) -> PosedQuestion:
        form = "choice_by_likelihood" if self._is_by_likelihood(question) else ""
        request = progress.request
        prompts = self._prompts.in_language(request.language)
        text = single_prompt(request.context, question, prompts, form)
        is_written = isinstance(question, Sentence)
        replies = self._possible_answers(question)
        whole = "\n".join([paragraphs(request.generation.system or "", text), *replies])
        obstacle = self._check_spelling(progress, question, whole)
        respell = self._network.spelling.respell
        prompt, tokens = self._network.frame(respell(text), request.generation)
        answers = tuple(self._network.tokens(respell(reply)) for reply in replies)
        obstacle = obstacle or ("" if is_written or all(answers) else "an option has no token")
        asked = PosedQuestion(progress, question, prompt, tokens, answers, obstacle)
        self._note(asked, *self._departures(asked))
        return asked

    def _departures(self, asked: PosedQuestion) -> Iterator[str]:
        framing = self._network.framing(asked.settings)
        yield from framing.notices
        if framing.marks or isinstance(asked.question, Sentence):
            return
        if asked.settings.max_tokens:
            yield "writes nothing where it scores answers, so --max-tokens did not apply there"
        if asked.settings.temperature and isinstance(asked.question, Rating | Likelihood):
            yield "calculates ratings and likelihoods, so the temperature did not apply to them"

    def _note(self, asked: PosedQuestion, *notices: str) -> None:
        """Notes departures. Those from a user's own settings open the report, as cautions."""
        progress = asked.progress
        notes = progress.notices if asked.settings == NO_SETTINGS else progress.cautions
        notes |= {f"{self.identity.name} {notice}" for notice in notices}

    def _check_spelling(self, progress: RequestProgress, question: Question, text: str) -> str:
        """Notes on the progress what is respelled, or says why respelling is not enough."""
        spelling, name = self._network.spelling, self.identity.name
        if lacking := spelling.lacking(text):
            return f"the model has no token for {' '.join(lacking)}"
        if changed := spelling.changed_characters(text):
            options = question.options if isinstance(question, Choice) else ()
            if merged := spelling.merged(text, options):
                progress.notices |= {
                    f"{name} was not asked where {pair} would merge" for pair in merged
                }
                return f"the model cannot tell {merged[0]} apart"
            progress.notices |= {f"{name} got “{new}” for “{old}”" for old, new in changed.items()}
            progress.respelled |= spelling.restorable(text)
        return ""

    def _is_by_likelihood(self, question: Question) -> bool:
        is_action = isinstance(question, Choice) and not (question.by_letter or question.numbered)
        return is_action and self.identity.chooses_by == "likelihood"

    def _possible_answers(self, question: Question) -> Sequence[str]:
        if isinstance(question, Sentence):
            return (question.opening,)
        if isinstance(question, Likelihood):
            return (question.text,)
        if isinstance(question, Choice):
            return question.options if self._is_by_likelihood(question) else question.letters
        if isinstance(question, YesNo):
            return ("yes", "Yes", "no", "No")
        assert not isinstance(question, Listing), "a local model is asked small questions instead"
        return [str(point) for point in range(question.low, question.high + 1)]

    def _is_possible(self, asked: PosedQuestion) -> bool:
        """Settles a question that the network cannot take whole."""
        marks = self._network.framing(asked.settings).marks
        if self._spare_room(asked, marks) < (1 if marks else 0):
            note = (
                f"[not asked: {len(asked.tokens)} tokens, and the limit is {self._network.limit}]"
            )
            asked.settle(Answer(status=Status.OVERFLOW), note)
        elif asked.obstacle:
            asked.settle(Answer(status=Status.UNREPRESENTABLE), f"[not asked: {asked.obstacle}]")
        return asked.is_open

    def _spare_room(self, asked: PosedQuestion, marks: ThinkingMarks | None) -> int:
        closing = self._network.tokens(marks.before_answer) if marks else ()
        return self._network.room(asked.tokens + asked.thought + closing) - asked.reply_length

    def _think(self, questions: Sequence[PosedQuestion]) -> None:
        """Writes the thinking that is asked for, and settles a question if that is unfinished."""
        due = [(a, m) for a in questions if (m := self._network.framing(a.settings).marks)]
        jobs = [self._thinking_job(asked, marks) for asked, marks in due]
        for (asked, marks), job, tokens in zip(due, jobs, self._network.think(jobs), strict=True):
            text, closed, rest = self._network.marked_text(tokens).partition(marks.closes)
            asked.thinking, asked.thinking_tokens = text.strip(), len(tokens)
            # The closing mark's last token may hold the first of the white space after it.
            closing = self._network.tokens(marks.before_answer.removeprefix(rest))
            is_spent = len(tokens) >= thinking_cap(asked.settings)
            if closed and not (is_spent and isinstance(asked.question, Sentence)):
                asked.thought = tokens + closing
            elif len(tokens) < job.max_tokens:
                asked.settle(Answer(status=Status.EMPTY), "[no answer: it ended while thinking]")
            else:
                limit = "the cap, which --max-tokens sets" if is_spent else "the end of its context"
                self._note(asked, f"gave no answer where its thinking reached {limit}")
                asked.settle(Answer(status=Status.CUT_OFF), "[no answer: its thinking was cut off]")

    def _thinking_job(self, asked: PosedQuestion, marks: ThinkingMarks) -> Writing:
        most = min(thinking_cap(asked.settings), self._spare_room(asked, marks))
        given = asked.settings.temperature
        temperature = THINKING_TEMPERATURE if given is None else given
        return Writing(
            asked.tokens, (), most, temperature, asked.seed("thinking"), until=marks.closes
        )

    def _score(self, questions: Sequence[PosedQuestion], approximate: bool) -> None:
        for asked, sums in zip(questions, self._scores(questions, approximate), strict=True):
            question = asked.question
            if isinstance(question, Likelihood):
                mean = round(sums[0] / len(asked.replies[0]), 6)
                answer = Answer(method="likelihood", log_likelihood=mean)
                failure = Answer(status=Status.NOT_A_NUMBER)
                asked.settle(answer if np.isfinite(mean) else failure, f"{mean}  {question.text}")
                continue
            temperature = asked.settings.temperature or 0
            draw = Draw(temperature, asked.seed("answer") if temperature else 0)
            answer = from_scores(question, *self._labelled_scores(asked, sums), draw)
            shares = (answer.probabilities or {}).items()
            asked.settle(answer, "\n".join(f"{share:.3f}  {label}" for label, share in shares))

    def _scores(self, questions: Sequence[PosedQuestion], approximate: bool) -> list[list[float]]:
        """Scores the possible answers. Where int8 leaves a close call, that is scored again."""
        jobs = [Scoring(asked.tokens + asked.thought, asked.replies) for asked in questions]
        scores = self._network.score(jobs, approximate)
        if self._network.rounds(approximate):
            close = [n for n, asked in enumerate(questions) if self._is_close(asked, scores[n])]
            again = self._network.score_unrounded([jobs[n] for n in close])
            for n, sums in zip(close, again, strict=True):
                scores[n] = sums
        return scores

    def _is_close(self, asked: PosedQuestion, sums: Sequence[float]) -> bool:
        """Whether rounding could have changed which answer is best."""
        if not isinstance(asked.question, Choice | YesNo) or len(sums) < 2:
            return False
        *_, second, best = sorted(self._labelled_scores(asked, sums)[1])
        # A mean over an option's tokens evens out their errors.
        tokens = min(map(len, asked.replies)) if self._is_by_likelihood(asked.question) else 1
        return bool(best - second < _CLOSE / tokens**0.5)

    def _labelled_scores(
        self, asked: PosedQuestion, sums: Sequence[float]
    ) -> tuple[Sequence[str], Sequence[float], ScoringMethod]:
        question = asked.question
        if isinstance(question, YesNo):
            scores = [np.logaddexp(sums[0], sums[1]), np.logaddexp(sums[2], sums[3])]
            return ("yes", "no"), scores, "likelihood"
        if not isinstance(question, Choice):
            return self._possible_answers(question), sums, "expectation"
        if not self._is_by_likelihood(question):
            return question.options, sums, "letter"
        # Per token, because summed likelihood favours whichever option is shortest.
        means = [total / len(tokens) for total, tokens in zip(sums, asked.replies, strict=True)]
        return question.options, means, "likelihood"

    def _write(self, questions: Sequence[PosedQuestion], approximate: bool) -> None:
        jobs = [self._writing_job(asked) for asked in questions]
        results = self._network.decode(jobs, approximate)
        for asked, job, (tokens, ended) in zip(questions, jobs, results, strict=True):
            text = self._network.text(tokens)
            opening = self._network.text(job.opening)
            written = text[len(opening) :]
            assert isinstance(asked.question, Sentence)
            if self._network.spelling.changed_characters(asked.question.opening):
                opening = asked.question.opening
            answer = from_text(opening, written, ended, job.sentences)
            if answer.text and asked.progress.respelled:
                answer = Answer(text=replace_words(answer.text, asked.progress.respelled))
            asked.settle(answer, text, len(tokens) - len(job.opening))

    def _writing_job(self, asked: PosedQuestion) -> Writing:
        question, settings = asked.question, asked.settings
        assert isinstance(question, Sentence)
        prompt, (opening,) = asked.tokens + asked.thought, asked.replies
        most = question.max_tokens
        if settings.max_tokens:
            left = settings.max_tokens - (asked.thinking_tokens or 0)
            most = min(left, self._network.room(prompt) - len(opening))
        if settings.temperature is None:
            sampling = question.temperature, derive_seed(asked.progress.request.seed, question.key)
        else:
            sampling = settings.temperature, asked.seed("answer")
        return Writing(prompt, opening, most, *sampling, question.sentences)
