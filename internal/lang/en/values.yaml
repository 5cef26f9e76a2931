# Words that make amounts, dates and statuses, and that tell what a JSON key holds.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

key-kinds:
  amount: >-
    amount, price, prices, cost, fee, fees, fare, balance, refund, refunded, charge, charged, paid, deposit, rent, premium,
    tax, duty, owed, difference, usd, eur, gbp, cny
  cents: cents, pence, fen
  id: id, ids, number, no, ref, code, sku, order, tracking, last four
  count: count, qty, quantity, stock, seats
  minute: min, mins, minutes
  hour: hours, hrs
  day: day, days
  week: weeks
  month: months
  year: years
  gb: gb
  mb: mb
  mbps: mbps
  kg: kg
  km: km
  kwh: kwh
  '%': pct, percent
  point: points

truths:
  'yes': yes, true, on
  'no': no, false, off
  empty: none, null, empty, n/a

clause-breaks:
  any: but, and, or, so, because, since, as, which, while, plus, with, (, ), —, |

months:
  '1': january, jan
  '2': february, feb
  '3': march, mar
  '4': april, apr
  '5': may
  '6': june, jun
  '7': july, jul
  '8': august, aug
  '9': september, sep, sept
  '10': october, oct
  '11': november, nov
  '12': december, dec

weekdays:
  '1': monday, mondays
  '2': tuesday, tuesdays
  '3': wednesday, wednesdays
  '4': thursday, thursdays
  '5': friday, fridays
  '6': saturday, saturdays
  '7': sunday, sundays

short-weekdays:
  '1': mon
  '2': tue, tues
  '3': wed
  '4': thu, thur, thurs
  '5': fri
  '6': sat
  '7': sun

named-hours:
  '0': midnight
  '12': noon, midday

relative-days:
  '-2': day before yesterday
  '-1': yesterday, last night
  '0': today, tonight, this morning, this afternoon, this evening
  '1': tomorrow
  '2': day after tomorrow

day-parts:
  am: am, a.m., a.m, in the morning
  pm: pm, p.m., p.m, in the afternoon, in the evening

id-cues:
  id: >-
    #, id, number, no., ref, reference, order, booking, reservation, code, pin, ticket, case, ending, ending in, ending with,
    ends in, room, invoice, account

bounds-before:
  at most: >-
    within, within the last, within the past, in the last, in the past, up to, under, less than, fewer than, at most,
    no more than, not more than, maximum of, max, below, limited to, capped at
  at least: over, more than, at least, above, minimum of, exceeds, exceed, starting at, starts at, start at, starting from
  about: about, around, roughly, approximately, nearly, almost, ~

bounds-after:
  at most: or less, or fewer
  at least: or more, +
  about: or so

rates-after:
  per: per, a, an, /, for each, every
  each: each, apiece

not-counted:
  '-': >-
    a, an, the, of, to, and, or, for, in, on, at, is, are, was, were, with, from, by, as, if, so, but, that, which, you, i,
    we, it, has, have, had, will, would, can, left, each, per, please, now, then, x, st, nd, rd, th, moment, way, stop

modifiers:
  '-': free, extra, more, additional, checked, total, new, other, full, remaining, unused, available, separate

wordy-durations:
  hour: half an hour

states:
  shipped: shipped, dispatched, despatched, sent out, on its way, in transit, out for delivery, left our warehouse, left the warehouse
  delivered: delivered, signed for
  received: received, arrived, reached us
  cancelled: cancelled, canceled
  refunded: refunded
  paid: paid, settled, cleared
  '!paid': unpaid, overdue, outstanding
  approved: approved, accepted, passed
  '!approved': rejected, declined, denied, refused
  pending: pending, processing, under review, in review, awaiting
  expired: expired, lapsed
  active: active, activated, enabled, turned on, switched on
  '!active': inactive, deactivated, disabled, turned off, switched off, suspended
  locked: locked, frozen, blocked
  '!locked': unlocked, unblocked
  available: available, in stock
  '!available': unavailable, out of stock, sold out, fully booked
  booked: booked, reserved, confirmed
  submitted: submitted, filed
  included: included, covered
  '!included': excluded
  eligible: eligible, qualify, qualifies
  '!eligible': ineligible
  delayed: delayed
  '!delayed': on time, on schedule
  found: located, found
  free: free, no charge, no fee, no cost, no extra cost, no extra charge, no additional cost, nothing to pay, waived
  '-': feel free, toll free, toll-free

actions:
  return: return, returned, send back
  refund: refund, refunded, refunds
  cancel: cancel, cancelled, canceled, cancellation
  exchange: exchange, exchanged, swap, swapped
  change: change, changed, changes, changing, modify, modified, modification, amend, amended
  upgrade: upgrade, upgraded
  transfer: transfer, transferred
  use: use, used
  add: add, added
  remove: remove, removed, delete, deleted
  book: book, booked
  deliver: deliver, delivered, ship, shipped
  pause: pause, paused, freeze
  close: close, closed
  extend: extend, extended
  combine: combine, combined
  compensate: compensation, compensate

modals:
  'yes': can, able to, allowed to, possible to, eligible for, eligible to, entitled to, qualify for, qualifies for
  'no': cannot, can't, cant, unable to, ineligible for

permission-words:
  refund: refundable
  '!refund': nonrefundable
  return: returnable
  '!return': final sale
  transfer: transferable
  change: changeable
  cancel: cancellable
