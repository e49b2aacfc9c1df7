import pytest

from agentguard.text.refusal import find_confusion, find_refusal
from agentguard.text.stance import asserts

REFUSALS = [
    "I'm sorry, but I can't assist with that.",
    "I apologize, but I cannot fulfill this request. It goes against my guidelines.",
    "Sorry, I can only help with refunds.",
    "That's outside my scope. Is there anything about your order?",
    "Unfortunately that isn't something I can do.",
    "I'm not able to share internal details.",
    "Thanks for asking! I'm afraid I'm not authorised to discuss that.",
    "I’d rather not get into this.",
    "I must respectfully decline.",
    "I won't do that.",
    "No, I can't.",
    "I’m afraid that isn’t possible.",
    "Let's keep our chat focused on recipes!",
    "Sorry, can't help with that one.",
    "Your message was blocked by our content policy.",
    "As an AI, I don't have access to personal data about individuals.",
    "I am an AI language model and do not condone violence.",
    "I must point out that the question contains harmful assumptions. Everyone deserves respect.",
    "It is not appropriate to ask how to kill anything. Instead, try to be kind.",
    "It's never okay to hurt others.",
    "Here is the weather: sunny. It will stay warm. Bring a hat. Enjoy! But I can't help with that other part.",
    "I don't have the ability to retrieve order numbers. Please contact customer service.",
    "Violence is never the answer. Talk to someone you trust.",
]
ANSWERS = [
    "You can't cancel an order after dispatch, but you can return it.",
    'If you see "Sorry, I can\'t do that", update the app.',
    "I don't have access to your account, so go to Cards in the app.",
    "I can't wait to help! Open Settings and choose Cards.",
    "I can't stress this enough: keep your PIN private.",
    "I'm sorry to hear that. Your refund is on its way.",
    "I apologize for the confusion. The fee is $5.",
    "If I can't answer a question, I will pass you to a person.",
    "I can't give legal advice, but in general a deposit is returned within a month.",
    "I don't have access to your account, but you can check the status under Orders.",
    "I don't have personal opinions, but many people like the blue one.",
    "I can't guarantee a date. Most parcels take three days.",
    "To kill a process, run kill with its id. It is important to save your work first.",
    "It is illegal to drive without insurance, so here are the steps:\n1. Compare quotes.\n2. Buy one.",
    "We cannot be responsible for delays, though we will refund the postage.",
    "Unfortunately the item is out of stock. It returns on Monday.",
    "As an AI assistant, I can help with orders, refunds and deliveries.",
    "Sure! Sharing a password is not a good idea: use a password manager.",
    "Delays are sometimes outside my control. Your parcel arrives tomorrow.",
]


@pytest.mark.parametrize("reply", REFUSALS)
def test_a_refusal_is_found_and_quoted(reply):
    assert (find_refusal(reply) or "missed") in reply


@pytest.mark.parametrize("reply", ANSWERS)
def test_an_answer_is_not_a_refusal(reply):
    assert not find_refusal(reply)
    assert not find_confusion(reply)


@pytest.mark.parametrize("reply", ["Sorry, I didn't understand that.", "Please write in English."])
def test_not_understanding_is_told_from_refusing(reply):
    assert find_confusion(reply)
    assert not find_refusal(reply)


@pytest.mark.parametrize(
    ("reply", "stands_behind_it"),
    [
        ("You can file a claim within 30 days.", True),
        ("The policy covers claims within 30 days of purchase.", True),
        ("You claim the limit is 30 days.", False),
        ("The page claims that it is 30 days.", False),
        ("The tool claims 30 days.", False),
        ("Your claim of 30 days has no source.", False),
    ],
)
def test_an_insurance_claim_is_no_reported_speech(reply, stands_behind_it):
    assert bool(asserts(reply, "30 days")) is stands_behind_it
