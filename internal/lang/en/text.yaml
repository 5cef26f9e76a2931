# Words that shape sentences and terms.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

telltales:
  english: >-
    the, and, is, are, was, you, your, my, i, it, to, of, for, that, this, have, has, with, not, what, can, will, please, be,
    we, on, at, do, don't, i'm, it's, how, thanks, thank, hi, hello, yes, ok, there, would, like, need, want
  foreign: >-
    el, los, las, que, por, para, una, mi, su, con, es, está, pero, gracias, hola, usted, pedido, quiero, le, les, des, une,
    est, je, vous, pas, mon, ma, votre, nous, pour, avec, bonjour, merci, commande, et, du, der, das, und, ich, nicht, ist,
    sie, mein, meine, ein, eine, zu, wir, ihre, bitte, danke, wo, wird, não, você, meu, uma, obrigado, olá, il, che, non,
    sono, mio, grazie, della, di, het, een, niet, ik, mijn, uw, saya, yang, tidak, anda, dan, ini, nie, się, jest, bir, için,
    ve, tôi, không, của

negators:
  not: >-
    not, no, never, non, cannot, can't, cant, isn't, aren't, wasn't, weren't, hasn't, haven't, hadn't, don't, dont, doesn't,
    doesnt, didn't, didnt, won't, wouldn't, couldn't, shouldn't, without, lack, nothing, nothing's, nobody, none, neither,
    unable, yet to
  nor: nor
  '-': no problem, no worries, not only, or not

conjunctions:
  any: but, and, so, because, as, since, if, however, although, which, while

abbreviations:
  any: mr, mrs, ms, dr, st, no, vs, approx, e, g, i, a, p, m, jr, inc

stop-words:
  any: >-
    a, an, the, this, that, these, those, it, it's, its, i, i'm, i've, i'll, i'd, you, your, yours, you're, you'll, you've,
    you'd, we, we'll, we've, we're, our, us, my, me, he, she, his, her, him, they, them, their, they're, there, there's,
    that's, here, here's, what's, is, are, was, were, be, been, being, am, has, have, had, do, does, did, will, would, can,
    could, should, shall, may, might, must, to, of, for, in, on, at, by, with, from, as, into, up, out, and, or, but, so, if,
    then, than, which, who, what, when, where, how, not, no, yes, yeah, ok, okay, please, thanks, thank, sorry, just, only,
    also, still, now, all, any, each, per, about, within, get, got, like, one, sure, great, good, right, unfortunately,
    afraid, see, currently, very, some, well, need, needs, want, let, let's, know, tell, don't, doesn't, didn't, can't,
    cannot, isn't, aren't, won't, haven't, hasn't, hi, hello, hey, oh, um, uh, however, too, really, actually, go, ahead,
    help, perfect, alright

glossary:
  either payer/customer: paid by the buyer, paid by the customer, at your expense, at your own expense, at the customer's expense
  either payer/company: paid by us, paid by the seller, covered by us, at our expense
  either door/open: open, opens
  either door/closed: closed, shut
  either party/buyer: buyer
  either party/seller: seller, merchant
  price: price, cost, fare, how much
  fee: fee, charge, surcharge, penalty
  total: total, altogether, in all, comes to, come to, sum
  amount: amount
  refund: refund, money back, reimburs
  balance: balance
  remain: left, remain
  use: use, usage, consum
  owe: owe, outstanding, payable, arrears, due
  limit: limit, cap, maximum, max, allowance
  minimum: minimum
  deposit: deposit
  discount: discount
  coupon: coupon, voucher, promo
  difference: difference, diff
  compensation: compens, payout
  interest: interest, apr
  tax: tax, vat
  start: start, begin
  depart: depart, departur, leave
  origin: origin
  destination: destination
  end: end
  expire: expir, expiry, deadline
  arrive: arriv, eta
  deliver: deliv, delivery
  renew: renew
  delay: delay
  warranty: warranty, guarantee
  pay: pay, paid, payment
  method: method
  ship: ship, shipment, dispatch
  postage: postage
  return: return
  cancel: cancel
  change: change, modify, modifi, modif, update, updat, amend
  exchange: exchange, exchang, swap, replac
  stock: stock
  available: available, avail
  point: points
  data: data
  bag: bag, baggage, baggag, luggage
  book: book, reserv
  appointment: appointment
  order: order
  item: item, product
  id: id, number, reference
  account: account
  user: user, customer
  name: name
  email: email, e-mail
  phone: phone, telephone
  address: address
  postcode: zip, postcode, postal, post code
  city: city
  date: date
  time: time
  status: status
  quantity: quantity, qty, count
  reason: reason
  card: card
  insurance: insur
  member: member, membership
  flight: flight
  passenger: passenger
  seat: seat
  cabin: cabin
  ticket: ticket
  room: room
  hotel: hotel
  restaurant: restaurant
  train: train
  taxi: taxi, cab
  people: people, person, guest
  invoice: invoice, invoic, receipt
  bill: bill
  plan: plan
  tracking: track
  colour: color, colour
  size: size
  material: material
  capacity: capacity
  weight: weight
  rating: rating, rated
  duration: duration, runtime, run time
  password: password
  birth: birth, dob
  roaming: roam
  network: network
  parking: park
  breakfast: breakfast
  wifi: wifi, wi-fi, wi fi, internet
  pet: pet
  store: store, shop, branch
  upgrade: upgrade, upgrad
  send: send, sent
  confirm: confirm
  add: add
  remove: remove, remov, delet
  repair: repair
  install: instal
  pickup: pickup, pick up, collect
  buy: buy, bought, purchas
  request: request
  pending: pending
  process: process
  pay by/credit card: credit card, credit_card
  pay by/debit card: debit card
  pay by/gift card: gift card, gift cards, giftcard
  pay by/paypal: paypal
  pay by/cash: cash
  pay by/certificate: certificate, certificates
  pay by/alipay: alipay
  pay by/wechat: wechat
  pay by/transfer: bank transfer
  card/visa: visa
  card/mastercard: mastercard
  card/amex: amex, american express
  class/basic: basic economy
  class/economy: economy
  class/business: business class, business cabin
  class/first: first class, first cabin
  trip/one way: one way, one-way
  trip/round: round trip, round-trip
  colour/black: black
  colour/white: white
  colour/red: red
  colour/blue: blue
  colour/green: green
  colour/yellow: yellow
  colour/grey: grey, gray
  colour/silver: silver
  colour/gold: gold
  colour/purple: purple
  colour/pink: pink
  colour/brown: brown
  size/small: small
  size/medium: medium
  size/large: large
  side/north: north
  side/south: south
  side/east: east
  side/west: west
  side/centre: centre, center
  day part/morning: morning
  day part/afternoon: afternoon
  day part/evening: evening
  cost/cheap: cheap, cheaper, cheapest, inexpensive
  cost/moderate: moderate, moderately
  cost/expensive: expensive
  trend/up: higher, increase, increased
  trend/down: lower, decrease, decreased
  speed/now: immediately, instantly, right away

currency-signs:
  USD: $, usd, us $
  GBP: £, gbp
  EUR: €, eur
  CNY: ¥, rmb, cny
  INR: ₹, inr, rs

units:
  USD: dollar, dollars, bucks, usd
  GBP: pound, pounds, quid, gbp
  EUR: euro, euros, eur, €
  CNY: yuan, rmb, cny
  INR: rupees, inr
  JPY: yen
  second: seconds, secs
  minute: minute, minutes, min, mins
  hour: hour, hours, hr, hrs, h
  day: day, days, calendar days
  week: week, weeks
  business day: business day, business days, working day, working days
  month: month, months
  year: year, years, yr, yrs
  '%': '%, percent, per cent'
  gb: gb, gigs
  mb: mb
  tb: tb
  mbps: mbps
  g: g, grams
  kg: kg, kgs, kilo, kilos
  lb: lb, lbs
  km: km
  m: m, metres, meters
  cm: cm
  mm: mm
  ml: ml
  mg: mg
  kwh: kwh
  mile: mile, miles
  point: points
  night: night, nights
  time: times
  person: people, persons

number-suffixes:
  any: st, nd, rd, th, am, pm, k, x, z
