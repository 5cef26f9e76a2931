# RE2 patterns, in any letter case. The Go variable of the same name says what each list is for.

courtesy:
  - ^(亲爱的|亲亲|亲|尊敬的(客户|用户|顾客))?([您你]好|早上好|上午好|下午好|晚上好|嗨|哈喽)?[呀啊哦哈]?$
  - ^\p{Han}{1,2}(先生|女士)([您你]好)?$
  - ^(非常|十分)?(感谢|谢谢|多谢)([您你]的?\p{Han}{0,8})?$|^很(高兴|乐意)为[您你]\p{Han}{2}$|^希望\p{Han}{0,6}帮\p{Han}{0,3}$
  - ^(请问)?[您你]?(是否)?还?(是否)?(有|需要)(没有)?(什么|其[他它]|别的)\p{Han}{0,10}(帮|效劳|服务|咨询|了解|协助|为您)\p{Han}{0,6}$
  - ^(请问)?[您你]?还有(没有)?(什么)?(其[他它]|别的)?的?(问题|需要|疑问)[吗么呢嘛]?$
  - ^(如果?|若)?[您你]?还?有(任何|其[他它]|什么)*(问题|疑问|需要)(请|可以|欢迎)*随时\p{Han}{0,8}$|^祝[您你]\p{Han}{2,8}$

speaks-as-staff:
  - (我|这边|这里|小妹)就?是(人工|真人)

offers-person:
  - \b(put you through|(transfer|connect|pass) you|(speak|talk) (to|with) (an?|our|one of|someone)|call you back)\b[^.。?!]*\?\s*$
  - (转接|转给|转人工|回电)[^.。?!]*\?\s*$

offers-choice:
  - \bor\b[^.。?!]*\?\s*$
  - 还是[^.。?!]*\?\s*$

agrees:
  - ^(好|可以|行|要|需要|嗯|是的|转|快转)

hesitates:
  - '[不别先但吗]'
