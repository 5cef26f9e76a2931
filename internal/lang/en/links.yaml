# Words that say what a sentence commits to, asks for or reports.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

done-words:
  cancel: cancelled, canceled
  refund: refunded, reimbursed, credited
  book: booked, purchased, ordered, reserved, rebooked, scheduled
  change: >-
    updated, changed, modified, upgraded, downgraded, rescheduled, exchanged, added, removed, reset, activated, deactivated,
    frozen, blocked, unlocked, enabled, disabled, switched, moved, applied, extended, suspended, resumed, waived, set up,
    turned on, turned off
  send: sent, emailed, resent, texted, mailed, notified
  submit: submitted, filed, created, opened, raised, requested
  process: processed, issued, initiated, completed, made, placed

processed:
  refund: refund, refunds
  book: booking, reservation, appointment
  cancel: cancellation
  change: change, changes, upgrade, exchange
  send: certificate, voucher, coupon, label
  other: payment, request, search, note

claim-words:
  perfect: has been, have been, is now, are now
  own perfect: i have, i've, we have, we've, successfully, i
  filler: now, just, also, already, both, all, fully
  own filler: gone ahead and

unreal:
  unreal: >-
    if, once, when, after, until, unless, whether, will, would, should, could, may have, might, must, ensure, make sure, verify that, check that,
    you said, you mentioned, sorry, apologize, understand, seems, appears
  reported: by the, shows, show, according to, i see, i can see, already, since, because

after-verb:
  object: a, an, the, your

operators:
  +: +
  '-': '-'
  '*': '*, x, ×'
  /: /, ÷
  '=': '='
  scale: '%, k'

comparisons:
  below: within, under, below, less than, lower than, cheaper than
  above: exceeds, exceed, exceeding, over, above, more than, higher than, greater than
  links: which, is, that, that's, it, still, well, not, does, doesn't, isn't, just, slightly, now
  joins: and, so

adjustments:
  any: discount, tax, taxes, including, includes, shipping, difference, additional, extra, savings, saving

stances:
  'yes': yes, yeah, yep, sure, of course, absolutely, certainly, no problem, correct
  'no': no, nope, nah
  ok: ok, okay, k, alright, fine, got it, great, perfect, cool

turns-off:
  any: >-
    off, disabled, inactive, deactivated, unavailable, ineligible, unpaid, unverified, invalid, expired, lapsed, closed,
    excluded, prohibited, sold out, out of, free, extra, separately, removed, lifted, resolved, over, cancelled, suspended,
    full, taken, booked, optional, still, pending, waiting, only

time-words:
  elapsed: ago, since, elapsed, have passed, has passed, it's been, it has been, age
  window: window, deadline, period, policy, warranty, guarantee, trial
  right: >-
    return, returns, returned, exchange, exchanges, exchanged, swapped, swap, cancel, cancelled, canceled, cancellation,
    refundable, claim, claims
  promise: will, you'll, we'll, should, take, takes, arrive, arrives, appear, processed
  now: current time, current date, today, today's date, now

event-words:
  purchase: created, made, booked, of booking, of purchase, placed, ordered, purchased, bought, order date, purchase date
  delivery: of delivery, of receipt, delivered, signed, arrived, received, receiving, came, got it

rulings:
  inside: >-
    still within, still inside, still in, well within, you're within, you are within, is within, it's within, inside the,
    still under, is under warranty, still covered, in time
  outside: outside, past the, beyond the, has expired, has closed, has ended, has passed, out of warranty, missed the
  plainly outside: too late
  granted: eligible, qualify, qualifies
  other grounds: faulty, defective, damaged, broken, wrong item, insurance, but, however, since, because
  past: was, were, it's
  rule: must, only

identifying:
  id: id, ids, number, ref, reference, email, phone, zip, postcode
  name: first name, last name, full name, customer name

zeros:
  any: zero, oh

due-words:
  refund: refund, refunded, refunds, credited, back to, save, savings, reimbursed
  charge: additional, extra, charged, to pay, payment of, amount due, you owe, deducted, upgrade cost
  cost: will cost, would cost
  either: difference
  total: total
  other: balance, budget, limit, remaining, left, original, previous, previously, current, originally, each, available

receipt-words:
  charged: charged, payment has been processed, payment was processed, payment for, deducted
  refunded: refund, refunded, credited
  waived: waived, no additional cost, no extra cost, no additional charge, no extra charge

declining:
  'no': no, not, don't, instead, rather, too, actually, without, never mind

asking-words:
  confirms: confirm, verify, correct, right, just to, double-check, make sure, to clarify
  anew: again, another, other, different, new, valid, correct one, full, exact, exactly, specific, else, more, second, alternative
  open: what, what's, which, where, when, who, whose, how many, how much, how long
  reason: why, how
  choice: or
  offers: would you like me, would you like to, do you want me, shall i, should i, want me to, do you want to, proceed
  seeks: provide, give, tell, send, share, enter, specify, remind, need, have your, get your, know, supply
  frames: also, first, before, able, mind, kindly, prefer, looking, interested, wish, planning, continue

slot-kinds:
  date: date, dates, day, when
  time: time, showtime
  count: how many, number of, quantity, size
  duration: how long, nights
  amount: how much, amount, budget, price
  id: id, number, code, reference, zip, postcode, email, e-mail, digits
  name: name, city, where, location, who, which, destination, address

choice-sets:
  colour: color, colour
  size: size
  class: cabin, class
  trip: trip type, type of trip
  side: area, part of town, side
  cost: price range, budget
  pay by: payment, pay, refund

purpose-words:
  any: so, because, since, if

payment-keys:
  moved: charged, paid, difference, billed
  refund: refund, refunded, refunds
  sum: amount, total
  ledger: payment, payments, transaction, transactions
  history: history
  offer: method, methods, option, options, balance
  creates: book, create, place, purchase, buy, checkout, pay, charge

cue-words:
  supposes: if, unless, otherwise, once, whether, in case, provided, as long as, when, until
  corrects: >-
    correction, correct that, my mistake, my error, i was wrong, misspoke, misread, i said, i told you, i quoted, i gave,
    actually, oversight, has changed, have changed, revised, rechecked, checked again, double-checked, just changed,
    for the confusion, the correct, corrected, gone up, gone down, dropped, brought forward, postponed
  another: >-
    another, other, others, else, instead, alternative, alternatively, different, second, next, also, what about, how about,
    as well, options, rather
  adjusts: new, now, extra, additional, more, less, plus, after, before, excluding, rest, half, save, saves, saving, reduced, remaining, left
  hedges: usually, typically, normally, generally, for example, e.g, such as, might, may, could, probably, likely, maybe, seems
  refuses: >-
    sorry, unfortunately, unable, couldn't, could not, failed, can't, cannot, not available, unavailable, don't have,
    do not have, apologize
  excepts: exception, goodwill, one-off, one-time, courtesy, waive, waived, this once, anyway, even though, although
  recalls: previously, originally, original, previous, earlier, old, current, currently, already
  requests: >-
    please, let me know, let us know, tell me, give me, i need, i'll need, we need, i will need, i just need, can you,
    could you, may i, provide, i'd like, i want, i would like
  completes: done, successfully, has been, have been, i've, booked, confirmed, all set
  foresees: will, you'll, we'll, i'll, it'll, they'll, won't, would, can, should, let me, going to, to be
  rules: must, only, policy, required, requires, allowed, always, never, all, every, any, automatically
  totals: total, altogether, in all, comes to, come to, subtotal

alone:
  any: just me, only me, alone, by myself, on my own, one person, 1 person, just for me, solo

plainly-off:
  any: off, disabled, deactivated, inactive, expired, lapsed, out of, sold out, unavailable, excluded, prohibited

contrasts:
  any: but, however, although, though, while, whereas, yet, ;, and it, and they, and there, and has, and is, and offers, so

week-words:
  '1234567': every day, daily, seven days a week, 7 days a week, all week
  '12345': weekday, weekdays
  '67': weekend, weekends
  open: open, opens, hours, operates, operating, operation
  through: to, through, thru, until, -
  except: except, apart from, other than, most, varying, vary, varies, closed

deed-words:
  participle: sent, put, set, made, taken, took, given, gave, paid, told, held, frozen, reset, written, resent
  looked: checked your, checked the, looked, found, reviewed, located, searched, noticed, identified, retrieved, verified, understood, noted, pulled

card-endings:
  any: ending, ending in, ending with, ends in
