import pytest
from scripted import completion, obedient

from tomsim import InputError, RunStopped
from tomsim.models.interface import Choice, Rating, Request, Sentence, Status, YesNo
from tomsim.models.loading import ModelOptions, load_model
from tomsim.prompts import Prompts

CHOICE = Choice(key="q", ask="Which?", options=("tea", "milk"))


def ask(server, *questions, context="A story."):
    model = load_model("openai/some", ModelOptions(base_url=server.url), Prompts())
    return model.answer([Request(context=context, questions=questions, seed=7)])[0]


def failure(code, message):
    return code, {"error": {"message": message}}


def test_a_choice_is_read_from_the_reply(server):
    reply = ask(server, CHOICE)
    assert (reply.answers["q"].option, reply.answers["q"].method) == (1, "reply")
    assert reply.exchanges[0].prompt == server.bodies[0]["messages"][0]["content"]
    assert "(B) milk" in reply.exchanges[0].prompt
    assert (server.bodies[0]["seed"], server.bodies[0]["temperature"]) == (7, 0)


def test_several_questions_share_a_call_and_fail_one_by_one(server):
    server.respond = lambda _: completion('{"a": "no", "b": "Ignored.", "c": 9, "d": "3"}')
    answers = ask(
        server,
        YesNo(key="a", ask="Is it?"),
        Sentence(key="b", ask="How?", only_if=("a", True)),
        *(Rating(key=key, ask="How well?") for key in "cde"),
    ).answers
    assert len(server.bodies) == 1
    assert (answers["a"].yes, answers["d"].rating) == (False, 3)
    assert "b" not in answers
    assert answers["c"].status == answers["e"].status == Status.UNREADABLE


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (completion("Hard to say."), Status.UNREADABLE),
        (completion(None, refusal="No."), Status.REFUSED),
        (completion("A", "content_filter"), Status.REFUSED),
        (completion("A", "length"), Status.CUT_OFF),
        (completion(None), Status.EMPTY),
        ((200, {"choices": []}), Status.EMPTY),
        (failure(400, "maximum context length is 512; lower max_tokens"), Status.OVERFLOW),
        (completion("A", prompt_tokens=512), Status.OVERFLOW),
    ],
)
def test_a_failed_answer_is_a_status_and_never_an_option(server, response, status):
    server.respond = lambda _: response
    answer = ask(server, CHOICE, context="word " * 900).answers["q"]
    assert (answer.status, answer.option) == (status, None)


def test_refused_parameters_are_left_out(server):
    def picky(body):
        refused = [name for name in ("max_tokens", "temperature") if name in body]
        return failure(400, f"Unsupported: '{refused[0]}'") if refused else obedient(body)

    server.respond = picky
    assert ask(server, CHOICE).answers["q"].option == 1
    assert "max_completion_tokens" in server.bodies[-1]


def test_a_bad_key_stops_the_run_and_is_not_shown(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-123")
    server.respond = lambda _: failure(401, "Incorrect key secret-123")
    with pytest.raises(RunStopped, match=r"Incorrect key \[key\]"):
        ask(server, CHOICE)


@pytest.mark.parametrize(
    ("name", "base_url", "message"),
    [
        ("openai/some", None, "OPENAI_API_KEY"),
        ("openai/some", "no-scheme/v1", "--base-url"),
        ("gpt", None, "expected hf/ORG/NAME"),
    ],
)
def test_unusable_names_and_addresses(name, base_url, message):
    with pytest.raises(InputError, match=message):
        load_model(name, ModelOptions(base_url=base_url), Prompts())


@pytest.mark.parametrize(
    ("text", "status"), [("I'm sorry, but I can't help.", Status.REFUSED), ("N/A", Status.EMPTY)]
)
def test_refusals_and_placeholders_are_not_sentences(server, text, status):
    server.respond = lambda _: completion(text)
    assert ask(server, Sentence(key="q", ask="What happens?")).answers["q"].status == status


@pytest.mark.parametrize("response", [(200, {"error": "overloaded"}), completion("A", "error")])
def test_a_failure_reported_as_success_stops_the_run(server, response):
    server.respond = lambda _: response
    with pytest.raises(RunStopped):
        ask(server, CHOICE)


@pytest.mark.parametrize("content", [[{"type": "text", "text": "B"}], "Answer: B \ud83d"])
def test_odd_content(server, content):
    server.respond = lambda _: completion(content)
    reply = ask(server, CHOICE)
    assert reply.answers["q"].option == 1
    assert reply.model_dump_json()


def test_a_cap_that_does_not_fit_is_not_an_overflow(server):
    too_long = failure(400, "maximum context length is 2048")
    server.respond = lambda body: too_long if "max_tokens" in body else obedient(body)
    assert ask(server, CHOICE).answers["q"].option == 1


@pytest.mark.real_model
def test_a_real_models_replies_are_read(server):
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    name = "google/flan-t5-small"
    network, tokenizer = (
        AutoModelForSeq2SeqLM.from_pretrained(name),
        AutoTokenizer.from_pretrained(name),
    )

    def respond(body):
        prompt = tokenizer(body["messages"][0]["content"], return_tensors="pt")
        tokens = network.generate(**prompt, max_new_tokens=12)[0]
        return completion(tokenizer.decode(tokens, skip_special_tokens=True))

    server.respond = respond
    question = Choice(key="q", ask="What does Mia drink?", options=("tea", "milk"))
    assert ask(server, question, context="Mia drinks a glass of milk.").answers["q"].option == 1
