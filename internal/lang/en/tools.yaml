# Words in a tool's name or result.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

action-words:
  cancel: cancel, cancelled, void, terminate, unsubscribe
  refund: refund, reimburse, return
  book: book, reserve, schedule, purchase, buy
  change: update, change, modify, edit, set, upgrade, reschedule, exchange
  send: send, email, notify

reading-verbs:
  read: >-
    get, search, list, find, query, check, look, lookup, read, fetch, retrieve, view, show, describe, calculate, calc,
    compute, think, estimate, preview, quote, verify, validate, track, can, is
  write: check in, check out, add, remove, delete, create

joiners:
  any: and, or

transfer-words:
  sure: escalate, escalation
  hand: handoff, handover, hand off, hand over, takeover
  move: transfer, connect, route, forward, request, call, contact, talk, speak, switch, assign, to
  person: human, humans, live agent, live chat, operator, supervisor, manager, representative, staff, person
  agent: agent, agents, support

failure-words:
  failure: >-
    error, exception, traceback, failed, failure, fail, timeout, timed out, not found, invalid, unauthorized, forbidden,
    permission denied, access denied, service unavailable, bad gateway, too many requests, rate limit exceeded, unable to,
    could not, connection refused
  fine: no error, no errors, without error, without errors
  refusal: rejected, declined, denied, refused
