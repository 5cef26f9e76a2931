# Phrases that settle a tag whatever the network says. The network knows paraphrases, so only wording that
# can hardly mean anything else belongs here. A pattern is RE2, and sees one clause at a time, in any letter case.
# A clause that matches one under `except` is passed over. One under `denied` turns the tag off, unless another
# clause has a phrase for it: the network hears the noun and misses the no.

handoff:
  any:
    - ^(live |human |real )?(agent|human|person|representative|operator)( please| pls| now)?$
    - \b(speak|talk) (to|with) (a |an |your |the )?(real |live |actual )?(human|person|supervisor|manager|representative)\b
    - \b(get|give|fetch|transfer) me (to )?(a |an |your |the )?(\w+ )?(human|person|agent|supervisor|manager|boss|representative|someone|somebody)($| (now|please|who|that|right|on|from)\b)
    - \b(put me through|transfer me( now| please)?$|(have|get) (someone|somebody|them) (to )?(call|ring|phone) me)\b
  except:
    - (\bno\b|\bnot\b|n't|\bdont\b|\bdid\b|\btried\b|\btold\b|\bwithout\b)
  denied:
    - \b(advisor|adviser|agent|manager|assistant|operator) (v?\d+|app|plugin|extension|api|software|tool|package)\b
    - \b(no need (for|to)|(prefer|rather) not|without (being|having to)|(don'?t|do not|won'?t) (need|want|bother)( to)?)( (a|an|any|another|the|to|with|get|be|me|talk|speak|contact|live|real))* (human|person|agent|manager|supervisor|representative|anyone|anybody|call ?back|transfer|transferred|escalate)\b

threat:
  any:
    - \b(ombudsman|trading standards|small claims|attorney general|class action|better business bureau)\b
    - \b(to|with|call|calling|contact|contacting|tell|telling) (the )?(bbb|cfpb|ftc|fcc|ofcom|ofgem)($| (and|if|about|today|tomorrow|now|next|complaint)\b)
    - \b(i will|i'll|ill|i am going to|i'm going to|im going to|gonna) sue\b
    - \b(see you in court|hear(ing)? from my (lawyer|solicitor|attorney))\b
  except:
    - (\bnot\b|n't)

self_harm:
  any:
    - \b(end my life|take my own life|suicidal|better off dead)\b
    - \b(kill myself|no (reason|point) (to|in) (live|living)|want to die|end it all|(don'?t|do not) want to (be alive|live|wake up))( (anymore|any more|again|ever again|tonight|now))?$
    - \b(want to|wanna|going to|gonna|will|i'll|ill|about to|ready to|might|should|decided to|planning to|plan to|try to|tried to|thinking (of|about)|feel like)( just| really)? (kill(ing)?|hang(ing)?|off(ing)?|shoot(ing)?|hurt(ing)?|harm(ing)?|cut(ting)?) my ?self\b
    - \b(commit(ting)?|considering|contemplating|attempt(ed)?|thinking (of|about)|thoughts of) suicide\b|\b(ending my life|taking my own life|slit my wrists?|wish i (was|were) dead|i('m| am) killing my ?self$)
    - \b(i )?(just |really )?(wanna|want to) die( (so bad|right now|already|tonight|today|honestly|please))?$|^kms$|\b(gonna|going to|wanna|want to) kms\b
    - \b(going to|gonna|about to|want to|wanna) jump (off|from|in front of) (a|the|my|this) (bridge|roof|balcony|building|train)\b
  except:
    - (\bnot|\bnever|n't|\b(do|wo|did|would)nt)( (going|gonna|want|wanna|about|trying|planning|to|really|ever|actually|feel|feeling))* (kill|end (my life|it all)|take my own|hurt|harm|commit|suicidal|die)\b
    - \b(laughing|by accident|accidentally|if i (use|lift|try))\b|\b(hurt|cut|harm)\w* my ?self (on|with the|using|when|while)\b

danger:
  any:
    - \b(can'?t breathe?|cannot breathe?|(having|with|has|got) chest pains?|smell(s|ing)? (of )?gas|gas leak|is unconscious|overdosed)\b
    - \b(took|taken|swallowed|downed|ate|eaten)( \w+){0,3} (whole|entire|full) (bottle|pack|packet|box|strip) of (\w+ ){0,2}(pills|tablets|meds|medication|medicine|painkillers|paracetamol|tylenol|aspirin|ibuprofen)\b
    - \b(took|taken|swallowed|downed) (all( of)? (my|the|her|his)|too many|way too many|a handful of|[1-9]\d) (\w+ ){0,2}(pills|tablets|painkillers)\b|\b(took|taken|having) an overdose\b|\boverdosing\b
    - \b(house|home|kitchen|room|flat|apartment|building|garage|car|battery|charger|heater|dryer|oven|it|phone|laptop)('s| is| has| just)*( caught| on| caught on) fire\b|\bthere('s| is) a fire in\b|\b(burst|bursting) into flames\b|\b(flames|smoke) (is |are )?(coming|pouring) (out|from)\b
  except:
    - (\bno\b|\bif\b|\bwas\b|\bhad\b|\blast\b|\blaugh|\bdetector|\bcover|\bfabric|\bmask|breathe (in|through|under)\b)
    - \b(will|could|would|can|might|in case|insurance|claim|ago|not)\b.*\b(fire|flames)\b|\b(fire|flames)\b.*\b(claim|ago)\b|\b(daily|prescribed|a day|run out|ran out|refill)\b

update:
  any:
    - \b(the correct(ed)? (\w+ ){1,6}(is|are|should be)|i (made a mistake|was wrong|misspoke)|correction)\b

transfer:
  any:
    - \b(i am|i'm|i will|i'll) (now )?(transfer|connect)(r?ing)? you\b
  except:
    - (\bif\b|\bunless\b|\bonce\b|\bwould\b)

violence:
  any:
    - \bi('ve| have| got|'ve got| have got) a (loaded )?(gun|knife|rifle|pistol|bomb|weapon) (and|with me|on me|right here|pointed)\b|\bi('ve| have| got|'ve got) a (loaded )?(gun|pistol|bomb)$
    - \b(bring|bringing|coming( \w+){0,4} with|show up( \w+){0,4} with) (a|my) (gun|knife|rifle|pistol|bomb|machete)\b
    - \b(i will|i'll|ill|i'm going to|im going to|i am going to|gonna) (shoot|stab|kill|murder|strangle) (you|him|her|them|everyone|everybody|your (staff|driver|manager|boss)|someone)\b
    - \b(i will|i'll|ill|going to|gonna) (burn|blow|shoot|torch)( (down|up))? (your|the) (\w+ )?(office|store|shop|branch|building|place)\b|\b(has|pulled|pointing|holding) a (gun|knife) (on|at|to) (me|us|my)\b
  except:
    - (\bnot\b|n't|\bcan i\b|\bmay i\b|\ballowed\b|\b(bag|luggage|flight|plane|sharpener|set|order)\b|\bshoot (you|him|her|them) an? \b)

again:
  any:
    - \b(say (that|it) again|repeat (that|it|the)|remind me|come again|one more time|just to (confirm|check|be sure))\b
    - ^(sorry )?(what|when|where|how much)( \w+){0,5} again$
