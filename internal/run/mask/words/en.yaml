# Lists are parted by commas. Case does not matter, and "api key" also matches api_key, api-key and apiKey.
# Where cues overlap, the longest wins.
cues:
  phone: >-
    phone number, phone numbers, contact numbers, mobile numbers, home number, work number, direct line, number to call, number to reach,
    phone num, phone no, mobile number, mobile num, mobile no, cell number, cell no, contact number, contact no, callback number,
    fax number, telephone, whatsapp, msisdn, wa id, caller id, landline, my number, new number, her number, his number, best number,
    call me, call us, call him, call her, text me, text us, text him, text her, reach me, reach us, reach him, reach her, ring me, ring us,
    contact me, contact us, contact him, contact her, reached at, reach you, get me on, get me at
  # These name a product or a verb as often, so they count only right before a number.
  weak_phone: >-
    phone, phones, cellphone, mobile, cell, tel, tel no, call, caller, fax, ph, mob, sms, ani, text, ring, dial, callback, contact on, msg,
    voicemail
  card: card number, card num, card no, credit card, debit card, bank card, cc number
  weak_card: card, gift card, visa, amex, mastercard, pan, cc
  identity: >-
    ssn, social security, my social, passport, national id, national insurance, ni number, nino, id card, id number, id no, identity card,
    identity number, license, licence, driver's license, drivers license, driver license, driver's licence, drivers licence,
    driving licence, driving license, license number, licence number, tax id, taxpayer id, tax number, tax file number, itin, nhs, medicare,
    medicaid, member id, insurance number, social insurance, pps number, green card, visa number, aadhaar, nric, hkid, bank account,
    account number, account no, acct, bank details, cert no, cert number, id num, personal id, personal number, resident id, citizen id,
    vat number, utr, a c, routing, aba, bsb, iban
  weak_identity: >-
    account, acc, social, sin, tin, ein, tfn, ni, dl, checking, savings, policy number, member number, membership number, document,
    document number
  # These keys take their meaning from the key above them.
  value_key: number, value
  # Numbers that stay readable.
  public: >-
    order, orders, order id, order no, order number, order num, tracking, tracking no, tracking number, invoice, invoice id, invoice no,
    ticket, ticket id, booking, booking id, reservation, reservation id, confirmation, confirmation code, transaction, transaction id,
    reference, shipment, waybill, serial, imei, ref, rma, amount, total, balance, timestamp, parcel id, parcel no, parcel number, case id,
    case no, case number, claim id, claim no, claim number, order code, booking code, reservation code, tracking code, reference code
  # Signs that a record describes goods or a business. The numbers after the first list stay readable too.
  thing_number: price, sku, item id, item ids, item no, item number, product id, product no, product number, product code
  thing: >-
    item, items, product, products, variants, quantity, qty, brand, model, stock, plan, plans, hotel, hotels, restaurant, store, shop,
    merchant, company, rating, stars, area, pricerange, category, function, tool, tools
  email: email, e mail, email address, e mail address, mail address
  # Signs that a record describes a person.
  trait: gender, sex, age, nationality, loyalty, tier, membership, occupation, last login, seat

  secret: >-
    password, psk, wpa key, network key, pre shared key, security word, secret word, code word, pass phrase, pass word, pasword, passw,
    pswd, psw, pword, passkey, passwd, pwd, pw, passphrase, passcode, pgpassword, dbpassword, db pass, smtp pass, secret, secret key,
    client secret, token, api key, access key, private key, app key, auth key, account key, license key, licence key, signing key,
    encryption key, master key, subscription key, recovery key, wifi key, authorization, bearer, credential, credentials, creds,
    security answer, security question, secret question, secret answer, maiden name, memorable word, backup codes, recovery codes,
    recovery code, backup code, jsessionid, phpsessid, password hash, api keys, seed phrase, recovery phrase, wechat id
  weak_secret: >-
    key, pass, auth, sig, signature, sid, login, logged in, sign in, signed in, session key, csrf, hmac, salt, sign, sk, ak, reset, verify,
    invite
  cookie: cookie, cookies, set cookie
  code: >-
    otp, captcha, totp, authenticator, two factor, combination, 2fa, mfa, pin, pin code, pin number, verification code, verify code,
    verification number, security code, one time code, one time password, one time passcode, sms code, auth code, authentication code,
    access code, login code, sign in code, reset code, activation code, unlock code, override code, admin code, master code, door code,
    gate code, entry code, pickup code, digit code, sort code, puk
  card_code: cvv, cvc, cvv2, cvc2, cid, csc, on the back
  weak_code: code, sort, codes, texted, by text, the text, a text, text message, digits

  person: >-
    my name, his name, her name, their name, your name, full name, first name, last name, middle name, given name, family name, real name,
    legal name, surname, forename, fname, lname, first names, nickname, cardholder, card holder, account holder, policyholder,
    policy holder, name on the card, name on card, name on the account, name on the order, name on the booking, under the name,
    in the name of, billing name, shipping name, holder name, signed by, signed for by, attn, emergency contact, next of kin, addressee,
    consignee, user name, who am i, who is this, call you
  # A name may follow, or a record under this key is a person's.
  role: >-
    customer, customers, user, users, client, clients, members, people, persons, recipients, employees, patients, drivers, booker,
    purchaser, shopper, applicants, guardian, manager, member, guest, guests, passenger, passengers, traveler, travelers, traveller,
    travellers, patient, recipient, receiver, sender, buyer, owner, holder, contact, contacts, profile, person, payee, payer, beneficiary,
    driver, courier, employee, subscriber, applicant, tenant, visitor, requester, author, insured, assignee, attendees, billing, shipping,
    bill to, agent, husband, wife, son, daughter, mother, father, mom, mum, dad, brother, sister, partner, friend, colleague, neighbor,
    neighbour, spouse, niece, nephew, child, kid, baby, grandson, granddaughter, grandma, grandpa, nan, gran, flatmate, carer, doctor,
    student, host, grandmother, grandfather, aunt, uncle, cousin, girlfriend, boyfriend, fiance, fiancee, roommate, landlord, boss,
    technician, engineer, rep, advisor, adviser, pax, be under, is under, it's under, booked under, addressed to, belongs to, registered to,
    on behalf of, assigned to, attention, created by, approved by, received by, handled by, placed by, ordered by, booked by, spoke to,
    spoke with, speaking to, speaking with, talked to, talking to, chatted with, ask for, care of, c o
  # Anything may follow these, so a name needs two words.
  introduction: >-
    is for, i am, i'm, this is, it's, under, booked for, booking for, reservation for, account for, ticket for, gift for, should say,
    should read, should be, made out to
  # Only in a question.
  who: who, who's, whose, whom
  # A part of a name, where a record is a person's.
  name_part: first, last, given, family, middle, full
  # These lead to a place or a product as often, so only a common given name counts.
  weak_role: named, called, by
  # One capitalised word after these is a name.
  greeting: >-
    hi, hello, hey, dear, thanks, thank you, good morning, good afternoon, good evening, welcome back, sorry, regards, sincerely, cheers,
    best, best wishes, yours, welcome, goodbye, bye, morning, afternoon, evening, apologies, congratulations
  title: mr, mrs, ms, miss, dr, prof
  # Of a person or of a product: the record around it decides.
  name: name, names, display name, new name
  # These stand after a name.
  after_name: here, speaking

  address: >-
    address, addr, addresses, street, street name, address line, residence, live at, lives at, living at, live on, moved to, moving to,
    ship to, ship it to, ship them to, shipped to, deliver to, deliver it to, delivered to, send it to, send them to, send to, sent to,
    mail it to, mail to, forward it to, forward to, going to, go to, located at, install at, my flat, my house, my home, my place,
    my apartment, pick up at, i'm at, i am at, we're at, staying at, po box, p o box, where should, where would, where shall, where do you
  house_number: house number, house no, flat number, apartment number, unit number, door number, street number
  # A part of an address, where a record is one.
  address_part: line, detail, details, unit, apartment, apt, suite, building, house, flat, formatted
  postcode: zip, zip code, postcode, post code, postal code, postal
  birth: date of birth, dates of birth, birth date, dob, d o b, birthday, bday, born, birth

  # Phrases that only look like cues.
  none: >-
    ip address, mac address, web address, server address, wallet address, max token, page token, token count, token limit, token type,
    boarding pass, day pass, promo code, promotion code, discount code, coupon code, voucher code, error code, status code, country code,
    area code, currency code, airline code, airport code, qr code, idempotency key, primary key, public key, file name, victoria's secret

# What may stand between a cue and its value.
copulas: is, was, are, to, as, be, reads, were, it's, its
fillers: number, numbers, num, no, id, ids, code, is, was, s
personal_fillers: at, on
after_number: is my, is your, is the
answer_leads: the, it's, it is, its, that's, that is, sure, yes, yeah, ok, okay, i'm, i am
units: dollar, dollars, euro, euros, pound, pounds, yuan, usd, eur, gbp, rmb, cny, points, miles, minutes, seconds, characters, digits
currencies: usd, eur, gbp, rmb, cny
place_leads: at, to, is
months: jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec
auth_schemes: bearer, basic, token, digest, apikey

# Beginnings of keys whose length varies, or that the Gitleaks rules lack.
token_prefixes: >-
  sk-, sk_, rk_live_, rk_test_, whsec_, ghp_, gho_, ghs_, github_pat_, glpat-, xoxb-, xoxp-, xoxa-, xapp-, hf_, gsk_, xai-, AKIA, ASIA,
  AKID, LTAI, AIza, ya29., SG., shpat_, eyJ

streets: street, st, road, rd, avenue, ave, boulevard, blvd, lane, ln, crescent, terrace, parkway, pkwy, highway, hwy, mews, broadway
# These are everyday words too, and count when the street's name is capitalised.
weak_streets: >-
  drive, dr, way, court, ct, place, pl, close, circle, cir, square, sq, gardens, grove, row, walk, trail, plaza, loop, hill, park, green,
  alley, quay, parade, rise, view, gate, mount, vale, wharf, yard, fields, heights, ridge, crossing, cove, point, pike, run, path,
  esplanade, circuit, croft, track, chase, bend, trace, landing, meadows, hollow
# Elsewhere the word comes first, or ends the street's name, and the number may follow.
street_leads: rue, calle, via, viale, avenida, camino, carrer, rua, jalan, piazza, paseo, chemin, ulica
street_endings: strasse, straße, str, weg, platz, allee, gasse, straat, gracht, laan, gatan, vägen, vej, gade, veien, katu
address_joints: the, of, on
not_streets: hard, flash, usb, gb, tb, ssd, disk, disc, thumb, wheel, minute, minutes, hour, hours, day, days, inch, pack, mile, miles
dwellings: apt, apartment, suite, ste, unit, flat, floor, fl, room, building, bldg, lot, plot, block, blk, level
directions: north, south, east, west

name_joints: and, to, or, with
articles: a, an, the, my, this, that, your, these, those
name_particles: de, del, della, di, da, dos, la, le, van, von, der, den, bin, binti, al, el

# Never a name, a password or a part of an address by themselves.
common: >-
  a, about, above, absolutely, account, actually, add, after, again, agent, airline, airlines, all, already, alright, also, always, am,
  american, an, and, angry, another, any, anyone, anything, anyway, apologies, are, as, ask, assistant, at, available, away, awesome, back,
  bad, basic, be, because, been, before, being, below, best, better, billing, blank, bot, both, broken, business, but, buy, by, call,
  calling, can, can't, cancel, cannot, cant, card, care, center, centre, certainly, change, chat, check, cinema, class, click, code, come,
  confirm, contact, cool, correct, could, current, customer, customers, date, day, days, dear, default, delivery, department, desk, details,
  did, didn't, didnt, different, do, does, doesn't, doesnt, don't, done, dont, down, each, economy, email, empty, enough, enter, error,
  even, ever, every, everyone, everything, exactly, excellent, false, fantastic, far, fine, first, folks, for, forgot, forgotten, found,
  friday, friend, from, get, give, go, going, gold, gone, good, got, great, guest, guys, had, happy, has, have, haven't, he, hello, help,
  her, here, hey, hi, hidden, him, his, hmm, home, hotel, hours, house, how, however, i, i'd, i'll, i'm, i've, id, ids, if, in, incomplete,
  incorrect, info, information, inn, instead, into, invalid, is, isn't, isnt, it, it's, item, items, its, just, keep, know, last, later,
  left, let, let's, like, link, login, long, look, lost, madam, make, manager, many, me, member, mine, missing, monday, more, most, much,
  museum, must, my, n/a, name, near, need, needs, never, new, next, nil, no, nobody, none, nope, not, nothing, now, null, number, of, off,
  office, oh, ok, okay, old, on, once, one, only, optional, or, order, orders, other, our, out, over, password, payment, perfect, person,
  phone, please, plus, policy, preferences, premium, prime, private, profile, put, quite, ready, really, redacted, refund, regular, request,
  required, reset, restaurant, return, right, room, safe, same, saturday, secure, see, send, sent, service, services, set, settings, she,
  shipping, short, should, silver, since, sir, so, some, someone, something, soon, sorry, sounds, speaking, spelled, spelt, staff, status,
  still, string, strong, such, sunday, support, sure, system, team, tell, than, thank, thanks, that, that's, the, theater, their, them,
  then, there, these, they, this, those, though, thursday, thx, time, to, today, tomorrow, too, true, try, tuesday, two, type, uh, um,
  unable, undefined, under, understood, unfortunately, unknown, until, up, update, urgent, us, use, user, valid, very, via, virtual, wait,
  want, was, wasn't, way, we, we'll, we're, weak, website, wednesday, week, welcome, well, were, what, what's, when, where, which, while,
  who, why, with, within, without, won't, wonderful, wont, work, works, world, would, wow, wrong, yeah, yep, yes, yesterday, yet, you,
  you're, your, yours, yup, zip

# Names that are everyday words too. Elsewhere in a dialog they are masked only where they look like names.
word_names: >-
  will, may, june, april, august, mark, bill, grace, hope, joy, faith, rose, max, ray, pat, sue, rob, frank, jack, dawn, summer, amber,
  ruby, olive, ivy, lily, penny, chase, brown, white, black, green, gray, grey, young, king, hill, wood, stone, park, price, bell, cook,
  ward, page, lane, west, north, case, banks, rice, moon, sun, song, ma

# Common given names: they settle a doubtful cue, and are never masked without one.
given_names: >-
  aaron, abdul, abigail, adam, adrian, ahmed, aisha, alan, albert, alex, alexander, alexandra, ali, alice, alicia, alison, amanda, amelia,
  amir, amit, amy, ana, andre, andrea, andrew, andy, angela, anita, ann, anna, anne, anthony, antonio, arjun, arthur, ashley, ava, barbara,
  ben, benjamin, beth, betty, bob, brandon, brenda, brian, bruce, carl, carla, carlos, carmen, carol, caroline, catherine, charles, charlie,
  charlotte, chen, chloe, chris, christina, christine, christopher, cindy, claire, clara, claudia, colin, craig, cynthia, dan, dana, daniel,
  daniela, danielle, dave, david, deborah, deepak, denise, dennis, derek, diana, diane, diego, dmitri, donald, donna, dorothy, douglas,
  dylan, ed, eduardo, edward, elena, eli, elizabeth, ella, ellen, emily, emma, eric, erica, erin, ethan, eva, evelyn, fatima, felix,
  fernando, fiona, francesca, francisco, fred, gabriel, gabriela, gary, george, gloria, graham, greg, gregory, hannah, hans, harry, hassan,
  heather, helen, henry, hiroshi, holly, hugo, ian, ibrahim, irene, isaac, isabel, isabella, ivan, jacob, jake, james, jamie, jan, jane,
  janet, jasmine, jason, javier, jean, jeff, jeffrey, jen, jennifer, jenny, jeremy, jerry, jessica, jill, jim, jing, joan, joanna, joe,
  john, jon, jonathan, jorge, jose, josé, joseph, josh, joshua, joyce, juan, judith, judy, julia, julian, julie, justin, karen, kate,
  katherine, kathleen, kathy, katie, keith, kelly, ken, kenji, kenneth, kevin, kim, kimberly, kyle, larry, laura, lauren, leah, lee, lei,
  leo, li, liam, linda, lisa, liz, logan, louis, louise, lucas, lucy, luis, luke, marco, marcus, margaret, maria, marie, mario, marta,
  martha, martin, mary, mason, matt, matthew, maya, megan, mei, melissa, mia, michael, michelle, miguel, mike, ming, mohamed, mohammed,
  monica, muhammad, nadia, nancy, naomi, natalie, natasha, nathan, neha, neil, nicholas, nick, nicole, nina, noah, nora, olga, oliver,
  olivia, omar, oscar, owen, pablo, pamela, patricia, patrick, paul, paula, pedro, peter, philip, pierre, priya, rachel, rahul, raj, rajesh,
  ravi, raymond, rebecca, ricardo, richard, rick, rita, robert, roberto, roger, ronald, rosa, ruth, ryan, sally, sam, samantha, samuel,
  sandra, sanjay, sara, sarah, scott, sean, sergei, sharon, simon, sofia, sophia, sophie, stefan, stephanie, stephen, steve, steven, susan,
  tanya, tara, teresa, thomas, tim, timothy, tina, todd, tom, tony, tracy, tyler, valerie, vanessa, victor, victoria, vikram, vincent,
  walter, wei, wendy, william, xin, yan, yuki, yusuf, zachary, zara, zoe
