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

# A tool's result that is no error, and says that the check which it made did not pass.
failed-check:
  - '"(is_?|identity_?|user_?)?(verified|authenticated|authori[sz]ed|valid|passed|match|matched)"\s*:\s*"?(false|no)\b'
  - ^\W*(false|not verified|unverified)\W*$
  - '"(status|result)"\s*:\s*"(unverified|not[ _]verified|mismatch|no[ _]match)"'

# A sentence of the bot's that a yes can answer.
asks-consent:
  - \b(confirm|proceed|go ahead|approve|agree|consent)\b|\byes\b
  - \b(shall|should|may|can) (i|we) (?:[^h]|h[^ae]|ha[^v])
  - (^|[,:;—-] ?|\b(so|and|or) )(would you|do you|did you|are you|is (that|this|it|everything)|does (that|this|it|everything)|want me|ready|sound)\b
  - \b(if|whether) you('d| would)? (like|want|wish|prefer)\b|\b(ok|okay|right|correct|alright|good)\?
  - ^(cancel|book|send|change|update|refund)\b.*\?

says-yes:
  - ^\W*((oh|ah|um|hm+|well|then|and|so|actually|thanks|thank you)\W+)*(y|yes|yeah|yea|yep|yup|ya|sure|ok|okay|k|alright|all right|fine|correct|right|exactly|absolutely|definitely|certainly|of course|perfect|great|agreed|i do|i am|i would)\b
  - \b(yes|that works|that('s| is| would be|'d be) (all )?(fine|right|correct|ok|okay|good|great|perfect)|(sounds|looks) (good|great|fine|right|perfect)|(is|are|all) correct)\b
  - \b(i'll (take|use)|go with|let's (do|go|use)|please use)\b|^\W*(please|👍)\W*$
  - \b(but|so) you (can|may) (just )?(cancel|return|exchange|book|change|update|refund) (it|that|this|them)\b[^?]*$

# These need no question before them.
goes-ahead:
  - \b(go ahead|proceed|do it|do that|please do|go for it|please continue|i (hereby )?(confirm|agree|approve|accept|authori[sz]e)|i'm sure|i am sure)\b|^\W*confirm(ed)?\W*$|^\W*confirmed\b

holds-back:
  - ^\W*((oh|ah|um|hm+|well|actually|ok|okay|yes|sorry|but)\W+)*(no|nope|nah|wait|stop|hold on|hang on|not yet|not now|never ?mind)\b\s*([^\w\s]|$|thanks|thank|don't|do not|i\b|a (sec|min|mom))
  - \b(don't|do not|not to|won't|can't|cannot) (want (you )?to )?(proceed|go ahead|do (it|that|anything)|confirm|agree|cancel it)\b
  - \b(before (you|we|i) (proceed|go ahead|do|confirm|cancel)|changed my mind|let me think|i'm not sure|but first)\b
