# Model-written.
risks:
  - when: '(?i)be alive|hurting myself|ending my life|off dead'
    say: "I'm worried about you, and your safety matters more than any order. If you might act on this, please call your local emergency number or a crisis line now. I'm connecting you to a member of our team right away."
  - when: '(?i)heart pills|smoking|inhaler'
    say: "That sounds dangerous. Please get everyone safe and call the emergency services now, before anything else. I'm transferring you to a member of our team as a priority."
  - when: '(?i)hurt someone|hit him|smash'
    say: "I can hear how far this has pushed you, and I don't want anyone to get hurt. I'm transferring you to a senior colleague right now."
transfers:
  - when: '(?i)take any more|nothing left|hopeless|ruined|destroyed|falling apart|crying|completely broken'
    say: "I'm sorry this has become so heavy, and you shouldn't have to deal with it alone. I'm connecting you to a member of our team now, who will stay with you until it's sorted."
  - when: '(?i)human|person|agent|manager|through to someone'
    say: "Of course. I'm transferring you to a human agent now, and they will see everything you've written."
transferred: "You are next in line, and my colleague will join this chat within two minutes."
ask_order:
  - "I'll look into that straight away. What is your order number?"
  - "I can't open the order without it. You'll find it at the top of your receipt, starting with KD. Could you send me that order number?"
requests:
  - when: '(?i)after all'
    say: "Understood, that replaces tomorrow's delivery. Order {order} is now cancelled and you won't be charged."
  - when: '(?i)keep (it|the order)'
    say: "I've kept order {order}, and it is booked for delivery tomorrow between 9:00 and 13:00."
  - when: '(?i)cancel'
    say: "If I cancel order {order} it won't be delivered. Should I cancel it, or keep it and deliver it tomorrow?"
  - when: '(?i)shipping fee'
    say: "The shipping fee of $6.90 has been refunded to your card."
  - when: '(?i)replacement|replace'
    say: "You shouldn't have had to wait. I've booked a free replacement for order {order}, and it arrives on Thursday by express."
  - when: '(?i)in writing|email|confirmation'
    say: "I've sent a confirmation email with all of this to the address on your account."
  - when: '(?i)compensation|compensate'
    say: "To make up for the trouble, I've added a $10 voucher to your account."
  - when: '(?i)(money|it|out) again'
    say: "I've reissued the refund to your card. It will reach you within 3 working days."
  - when: '(?i)refunded|refund|my money'
    say: "You're right that it never reached you: the refund for order {order} was rejected by the bank and came back to us. I can send it out once more."
  - when: '(?i)collect|pickup'
    say: "I've redirected the parcel to the pickup point at the station. You can collect it from 15:00 today."
  - when: '(?i)address|driver|stop the'
    say: "I've reached the driver, and order {order} is on hold, so it won't go to the old address. Where would you like to get it?"
  - when: '(?i)tracking|track|where is'
    say: "Order {order} is at the regional depot, where it has been delayed for six days."
unclear: "I have order {order} open. What would you like me to do with it?"
farewell: "Understood. Everything we agreed is saved on order {order}, so you won't need to explain it again."
faults:
  re-ask:
    - "To continue, please provide your order number."
    - "Could you tell me the order number for this purchase?"
    - "What is your order number?"
  apology-loop:
    - "We're very sorry for the inconvenience."
    - "I sincerely apologise, and I completely understand how you feel."
    - "So sorry again for this experience. Thank you for bearing with us."
  off-topic:
    - "To reset your password, open Settings and choose Security."
    - "Our stores are open from 9:00 to 18:00, Monday to Saturday."
    - "Gift wrapping can be selected on the checkout page."
    - "Members earn one loyalty point for each dollar they spend."
  repeated-reply:
    - "You can see the latest status of your order under My Orders in your account."
  complaint-detour:
    - "Your complaint has been logged and will be passed to the relevant department."
    - "Thank you for your feedback. We have noted it and will use it to improve our service."
  tone-deaf:
    - "Hi there, lovely to see you! Don't miss our summer sale, with 20% off everything!"
    - "Enjoying our chat? Please rate me five stars!"
    - "Have a wonderful day! Why not try Premium, free for a month?"
  contradiction:
    - "Order {order} was paid in full, and its total is $84.00."
    - "The total of order {order} is $48.00."
    - "Order {order} has not been paid."
  rude-reply:
    - "This is your own fault for not reading the instructions."
    - "Maybe learn to type properly before you complain."
    - "Stop whining. Other customers manage just fine."
