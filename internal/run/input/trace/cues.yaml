# Regular expressions, in any letter case.

# A span's name, or the opening of its prompt, shows a helper: surely, or likely enough to need one more sign.
sure_name: ['(^|[^a-z]|chat|generate|gen|conversation|create|make|get|auto)title', '(intent|topic|sentiment).?(class|detect|recog)', 'classif', 'moderat', 'guardrail', 'condense', '(query|question).?rewrit', 'suggest.*question', '标题', '意图识别']
likely_name: ['rout(e|er|ing)', 'intent', 'triage', 'summar', 'rewrit', 'rephras', 'judge', 'grade', 'evaluat', 'extract', 'guard', 'sentiment', '分类', '改写', '摘要']
sure_prompt:
  - '\btitle\b.{0,60}\b(chat|conversation|dialog|thread)|\b(chat|conversation)\b.{0,30}\btitle'
  - '\b(short|concise|brief)\b.{0,20}\btitle'
  - 'stand-?alone (question|query)'
  - '(you are|act as) an? ([\w-]+ ){0,3}(classifier|router|grader|evaluator|judge|moderator)'
  - '(suggest|generate|predict)\b.{0,40}(follow.?up|next|likely) questions'
  - '(对话|会话|聊天).{0,20}标题|简短.{0,6}标题'
  - '你是.{0,12}(分类器|路由器|意图识别)'
likely_prompt:
  - '\b(write|generate|create|suggest)\b.{0,40}\btitle|(生成|起|拟).{0,20}标题'
  - '\b(classify|categori[sz]e|rewrite|rephrase|reformulate)\b'
  - '\b(route|routing)\b.{0,30}\b(query|question|message|request|user)'
  - '\b(detect|identify|determine|extract)\b.{0,30}\b(intent|language|sentiment|category|entities)'
  - '\bsummari[sz]e\b.{0,30}\b(conversation|chat|dialog)'
  - '\b(one|single) (label|word|category)\b'
  - '(判断|识别).{0,10}(意图|类别|情绪)|分类|改写|总结.{0,10}对话'

# A plain step of this name searches for passages.
retrieval_name: ['retriev', 'vector', 'similarity', 'knowledge', '(doc|kb|faq)\w*.?search', 'search.?(doc|kb|faq)', '检索', '知识库']

# The labels that open the sections of a prompt's template, at the start of a line or as tags.
context_label: ['(retrieved |relevant )?(context|documents?|sources?|passages?|knowledge( base)?|information)', '参考资料', '已知信息', '上下文', '知识库', '背景(知识|信息)?']
question_label: ['(user |customer |user''s |customer''s )?(question|query)', '(user|customer) (message|input)', 'follow.?up (input|question)', '(用户|客户)?(问题|提问)']
answer_label: ['(helpful |your )?(answer|response)', 'stand-?alone question', '回答', '答案']
