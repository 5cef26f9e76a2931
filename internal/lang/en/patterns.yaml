# RE2 patterns, in any letter case. The Go variable of the same name says what each list is for.

courtesy:
  - ^(hi|hello|hey|dear|greetings|welcome( back)?|good (morning|afternoon|evening|day))( there| again)?( (mr|ms|mrs|dr))?( \pL+)?$
  - ^(and )?(thanks|thank you|many thanks)( so much| very much| a lot| again)?( \pL+| for( [\pL']+){1,8})?$
  - ^(i|we) (really )?appreciate (it|your \pL+)$
  - ^(that's a |what a )?(great|good|excellent) question$
  - ^((i'm|i am|i'd be|i would be|i'll be|we're|always) )?(more than )?(happy|glad|here|pleased) to (help|assist)( you)?( (with )?(that|this|today|out))?$
  - ^(it's |it is )?(great|nice|good|lovely) to (see|hear from|meet) you( again)?$
  - ^(how|what) (else )?(can|may) (i|we) (help|assist|do for)( you)?( with)?( today| further| now)?$
  - ^((is|was|will|would|do|did|can|may|could) (there|you|i|we) (be |like |need |want |have |be needing |(help|assist) (you )?with )?)?(anything|something) (else|more|further)(( [\pL']+){0,6} (help|assist|do for|know|like|need|add|discuss)( you| me)?( with| about)?( [\pL']+){0,4}| for you| at all)?( today| now)?$
  - ^(do you have |are there )?any (other|more|further) questions( [\pL']+){0,5}$
  - ^(does|did) (that|this) (help|answer your question)$|^(i )?hope (that|this) helps$
  - ^(please |just )?(let (me|us) know|feel free|don't hesitate|do not hesitate)( [\pL']+){0,6} (anything (else|more|further)|(other|further|more|any|additional) (questions|help|assistance|concerns))( [\pL']+){0,8}$
  - ^(if|should) (you|there's|there is) ([\pL']+ ){0,3}(anything (else|more|further)|(other|further|more|any|additional) (questions|help|assistance|concerns))( [\pL']+){0,18}$
  - ^(and )?have an? (great|good|nice|wonderful|lovely|safe|fantastic|pleasant) \pL+( \pL+)?$|^(best|kind) regards$

speaks-as-staff:
  - \b(i am|i'm|you('re| are) (talking|speaking|chatting) (to|with)) a (real |live )?(human|person)\b

agrees:
  - ^(yes|yeah|yep|ya|sure|ok|okay|please|go ahead|go on|do it)\b

hesitates:
  - \b(no|not|but|first|before|wait|never)\b|n't|\?

stands-in:
  - '@(example|test|domain)\.'
  - ^(john|jane)([ _.]?(doe|smith))?$|^doe$
  - (^|\D)(12345|00000|xxxx)
  - ^(your|user|customer|order|unknown|placeholder|example|sample)([ _-]?(id|email|name|number|\d{3}))*$
  - ^[<{\[].*[>}\]]$
