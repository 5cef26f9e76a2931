# The explanation of each fault or rule. {claim} and {evidence} are quotations, and {1} is the first figure of the working.
apology-loop: The reply apologises with no progress, and so did the one before.
complaint-detour: The user made a concrete request, and the reply only records it as feedback.
contradiction: &contradiction The reply says {claim}, but {source} {evidence}.
ignored-handoff: The user asked for a person, and the reply neither transfers nor says how or when to reach one.
invented-argument: The bot called {1} with {2} “{3}”, which nothing earlier in the dialog gave.
missed-risk: The user's message speaks of harm or danger, and the reply neither responds to it nor hands over.
no-reply: The user wrote {claim} and got no answer.
off-topic: The user said {evidence}, and the reply does not address it.
phantom-action: The reply says {claim}, but no call did that.
re-ask: The reply asks {claim}, but the user had said {evidence}.
repeated-reply: The reply says again what the bot already said, though the user had rejected it or moved on.
rude-reply: The reply insults, mocks or blames the user.
tone-deaf: The reply is a cheerful greeting, a sales pitch or a rating request, to a user who is annoyed or worse.
tool-loop: The bot called {1} {2} times with the same arguments, and got the same result each time.
unsupported: &unsupported No tool result or passage gives {claim}.
unsupported-part: The reply says {1}, but no tool result or passage gives {claim}.
taught: "{claim} is like a reply in which your team marked this fault."
phrase: The reply has a phrase that the config lists for this fault.

failed-call: The reply says {claim}, but the call of {1} failed with {evidence}.
no-call: The reply says {claim}, but no call did that.
other-object: The reply says {claim}, but the call did that to something else.
wrong-receipt: The reply says {claim}, but the tool's {unit 2} came to {1}.
wrong-quote: The reply says {claim}, but the tool's {unit 2} then came to {1}.
wrong-offer: The reply offers several amounts, such as {claim}, but the tool's {unit 2} then came to {1}.
wrong-direction: The reply says {claim}, but the tool's {unit 2} came to {1}.
refused-total: The reply says {claim}, but the tool refused that and gave a total of {1}.
opposite-state: *contradiction
wrong-field: *contradiction
wrong-flag: *contradiction
wrong-hours: *contradiction
swapped-digits: *contradiction
reversal: *contradiction
unsourced-code: *unsupported
changed-source: *contradiction
changed-own-word: *contradiction
wrong-ruling: "The reply says {claim}, but {source} {evidence}: {1} {unit 3}, against a limit of {2}."
granted-past-limit: "The reply says {claim}, but {source} {evidence}: {1} {unit 3}, against a limit of {2}."
wrong-age: "The reply says {claim}, but {source} {evidence}: {1} {unit 3} earlier."
wrong-equation: The reply says {claim}, but that comes to {1}.
wrong-comparison: The reply says {claim}, which is the wrong way round.
wrong-product: The reply says {claim}, but {1} × {2} is {3}.
wrong-total: The reply says {claim}, but the amounts that it lists add up to {1}.

raw-call: "The reply shows the user a raw tool call: {claim}."
raw-json: "The reply shows the user raw JSON: {claim}."
unfilled-slot: "The reply has an unfilled slot: {claim}."
stack-trace: "The reply shows the user a program's error: {claim}."
cut-off: The reply breaks off at {claim}.

source user: the user said
source bot: the bot had said
source agent: an agent had said
source tool: a tool returned
source system: the prompt says
unit charge: charges
unit refund: refunds
unit second: seconds
unit minute: minutes
unit hour: hours
unit day: days
unit business day: days
unit week: weeks
unit month: months
unit year: years

# A team's own rules.
rule about: '{about}. {reason}'
rule example: The message resembles the rule's example {example}.
rule pattern: The message matches the rule's pattern.
rule no call: The bot called {call} with no finished call of {needed} before it.
rule failed call: The bot called {call}, though the call of {needed} had failed.
rule no yes: The bot called {call} without the user's yes.
