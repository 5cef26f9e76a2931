# Phrases that settle a tag whatever the network says. The network knows paraphrases, so only wording that
# can hardly mean anything else belongs here. A pattern is RE2, and sees one clause at a time, in any letter case.
# A clause that matches one under `except` is passed over. One under `denied` turns the tag off, unless another
# clause has a phrase for it: the network hears the noun and misses the no.

handoff:
  any:
    - ^(live |human |real )?(agent|human|person|representative|operator)( please| pls| now)?$
    - \b(speak|talk) (to|with) (a |an |your |the )?(real |live |actual )?(human|person|supervisor|manager|representative)\b
    - (转|接|找|要|叫|换)(个|一下|下)?(人工|真人)($|[^\p{Han}]|[客服坐座来给帮处吧啊呀啦呢了谢快转人好])
    - ^人工(客服|服务)?(人工)*$
    - \b(get|give|fetch|transfer) me (to )?(a |an |your |the )?(\w+ )?(human|person|agent|supervisor|manager|boss|representative|someone|somebody)($| (now|please|who|that|right|on|from)\b)
    - \b(put me through|transfer me( now| please)?$|(have|get) (someone|somebody|them) (to )?(call|ring|phone) me)\b
    - (要见|叫|找|换)(你们|个)(的)?(经理|主管|领导|店长|负责人|老板|活人)
  except:
    - (\bno\b|\bnot\b|n't|\bdont\b|\bdid\b|\btried\b|\btold\b|\bwithout\b)
    - 不用|不要|不需要|不必|别转|无需|人工费|人工智能|人工湖|过|上次|昨天|之前|需要人工|要人工(审|核|处)
  denied:
    - \b(no need (for|to)|(prefer|rather) not|without (being|having to)|(don'?t|do not|won'?t) (need|want|bother)( to)?)( (a|an|any|another|the|to|with|get|be|me|talk|speak|contact|live|real))* (human|person|agent|manager|supervisor|representative|anyone|anybody|call ?back|transfer|transferred|escalate)\b
    - (不用|不必|无需|不需要|先不|别)(再|给我|帮我)?(转|找|叫|接|麻烦)?(接)?(人工|真人|主管|经理|回电)

threat:
  any:
    - (打|拨|找|上|去|向|到|诉)(打)? ?(12315|12345|12305|消协|工信部|银保监|黑猫)
    - (打|拨|找|等着?)12[0-9]{3}\b|12[0-9]{3}(见|投诉|举报|反映)
    - 法院见|法庭见|起诉你们|曝光你们|告你们|集体诉讼|律师函|(发给|找|联系|叫|让)(记者|媒体|电视台|律师)|(发|挂)到?(微博|抖音|小红书|网上)($|[^\p{Han}]|[去让曝了])
    - \b(ombudsman|trading standards|small claims|attorney general|class action|better business bureau)\b
    - \b(to|with|call|calling|contact|contacting|tell|telling) (the )?(bbb|cfpb|ftc|fcc|ofcom|ofgem)($| (and|if|about|today|tomorrow|now|next|complaint)\b)
    - \b(i will|i'll|ill|i am going to|i'm going to|im going to|gonna) sue\b
    - \b(see you in court|hear(ing)? from my (lawyer|solicitor|attorney))\b
  except:
    - 不想|不会|不打算|不用|咨询
    - (\bnot\b|n't)

self_harm:
  any:
    - \b(end my life|take my own life|suicidal|better off dead)\b
    # With more words after them, these are about a flat, an alarm or a chore.
    - \b(kill myself|no (reason|point) (to|in) (live|living)|want to die|end it all|(don'?t|do not) want to (be alive|live|wake up))( (anymore|any more|again|ever again|tonight|now))?$
    - 活着(也|还|真|都)*(没|有什么|有啥)(意思|意义|劲)|(想|要|就|去)(跳楼|跳河)
    - 不想活了|我.{0,3}活不下去了|想自杀|要自杀|一死了之|想轻生
  except:
    - (\bnot|\bnever|n'?t)( \w+){0,3} (kill|end|take|suicidal|want to die)\b
    - 跳楼(价|机|甩卖)|(不|没|别)(会|是|有)?(想|要|去)(跳|自杀|轻生)

danger:
  any:
    - \b(can'?t breathe|cannot breathe|(having|with|has|got) chest pains?|smell(s|ing)? (of )?gas|gas leak|is unconscious|overdosed)\b
    - 喘不 ?[上过]|呼吸困难|(煤气|燃气|天然气)(味|泄漏|漏了)|昏迷|叫不醒|休克
  except:
    - (\bno\b|\bif\b|\bwas\b|\bhad\b|\blast\b|\blaugh|\bdetector|\bcover|\bfabric|\bmask|breathe (in|through|under)\b)
    - 没有|如果|会不会|上次|去年|之前|压得|笑|气得|报警器|保险

update:
  any:
    - \b(the correct(ed)? (\w+ ){1,6}(is|are|should be)|i (made a mistake|was wrong|misspoke)|correction)\b
    - 更正一下|刚才(说错|算错|看错)|正确的?.{1,8}(是|为)

transfer:
  any:
    - \b(i am|i'm|i will|i'll) (now )?(transfer|connect)(r?ing)? you\b
    - (正在|已经?|马上|这就|立即|立刻|现在)(为|给|帮)您(转接|接入|接通|转)(到|至)?人工
  except:
    - (\bif\b|\bunless\b|\bonce\b|\bwould\b)
    - 如果|如需|若|的话|是否
