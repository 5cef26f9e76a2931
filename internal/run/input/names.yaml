# The names that are understood without a mapping, best first. Letter case, spaces, _ and - do not matter.

# Fields. A mapping under input.fields takes the place of the list of the same name.
session: [session_id, conversation_id, dialog_id, dialogue_id, chat_id, thread_id, conv_id, ticket_id, 会话id, 会话编号, 会话号, 对话id, 对话编号]
bare_session: [session, conversation, 会话]
record_id: [id, sender_id]
messages: [messages, traj, conversations, conversation, turns, dialog, dialogue, transcript, chat, utterances, contents, messages_display, 对话, 对话内容, 聊天记录]
role: [role, from, sender_type, sender_role, author_type, author_role, sender, speaker, author, type, 角色, 发送方, 发送者, 发送人, 说话人, 发言人]
text: [content, text, message, value, parts, utterance, body, message_text, msg, 内容, 消息内容, 消息, 文本]
time: [timestamp, time, created_at, sent_at, datetime, create_time, created, ts, start_time, 时间, 发送时间, 消息时间, 创建时间, date]
date: [date, 日期]
order: [seq, sequence, message_index, turn_index, turn_idx, turn, 序号, 轮次]
history: [history, chat_history, 历史, 历史对话, 对话历史]
question: [input, question, query, user_message, user_input, user_text, prompt, request, 用户问题, 用户输入, 问题, 提问]
response: [response, output, answer, reply, bot_response, bot_message, bot_reply, bot_text, completion, actual_output, output_text, 机器人回复, 机器人回答, 客服回复, 回复, 回答]
latency: [latency_ms, response_time_ms]
outcome: [solved, resolved, is_solved, is_resolved, outcome, reward, reward_info.reward, 是否解决]
intent: [intent.name, intent, predicted_intent, parse_data.intent.name, 意图]
intent_confidence: [intent_confidence, intent.confidence, parse_data.intent.confidence, 意图置信度]
expected_intent: [expected_intent, 期望意图]
message_id: [message_id, msg_id, 消息id, id, uuid, trace_id]
system: [system, system_prompt, system_instruction, instructions, config.system_instruction, model_parameters.instructions]
sources: [retrieval_context, retrieved_contexts, contexts, retriever_resources, metadata.retriever_resources, source_documents, retrieved_documents, documents, passages]
tools: [tools, functions, tool_definitions, tool_config.tools, config.tools, model_parameters.tools]
calls: [tools_called, mcp_tools_called, tool_invocations]
error: [error.message, error, error_text, error_msg, error_message, is_error]
feedback: [feedback.rating, feedback.value, feedback.score, feedback, user_feedback.0, user_feedback, thumbs, rating, user_rating, csat, satisfaction, 用户反馈, 满意度, 评价, 评分]
thumbs_up: [thumbs_up, user_good_feedback, 点赞]
thumbs_down: [thumbs_down, user_bad_feedback, 点踩]
buttons: [data.buttons.*.title, data.quick_replies.*.title, buttons.*.title]
media: [attachments, attachment, image, images, data.image, data.attachment, data.elements, data.custom]

# Where an object keeps the text that it wraps, and a retrieved passage its own.
wrappers: [text, content, refusal, parts, message, answer, reply, response, final_answer, final_output, output_text, output, result, question, query, body, value]
passage_text: [content, text, page_content, kwargs.page_content, document.content, node.text, chunk, passage, snippet, slice, context]
# The kinds of part, as a type or as a key, that are a model's reasoning or bookkeeping, and those that are shown but hold no words.
unspoken_parts: [thinking, redacted_thinking, reasoning, reasoning_text, reasoning_content, summary_text, step-start, source, source-url, cache_point, tool, tools, agent_plan]
media_parts: [image, image_url, input_image, input_audio, audio, video, file, input_file, document, blob, uri, inline_data, file_data, sticker, interactive, card, carousel, location]
# The types of an entry that is no message, if it has no text.
events: [event, typing, read, delivered, receipt, joined, left, join, leave, activity, notification, status, close, closed, assignment, 事件]
# Before a colon inside a message, these roles more often label a detail.
captions: [model, function, developer, operator, guest, reasoning, tool_call, tool_use, compaction]

# These go into a dialog's meta, and its key.
carried: [pair_id, expect, scenario, channel, bot_version, concurrency, end_reason]
# Other short fields go into meta if all the dialog's records agree on them. These do anyway, by their first value.
always_kept: [release, version, tags, environment, task_id]
# A field whose name, with its letters in lower case and nothing between its words, matches one of these never does.
never_kept:
  - name$|nick|e?mail|phone|mobile|^tel|addr|^ip|ip$|birth|^dob$|zip|postal|postcode|passport|ssn|account|card|openid|unionid
  - ^(user|customer|client|visitor|sender|author|contact|member|caller|requester|recipient|from|to$)
  - 名|昵称|手机|电话|邮箱|地址|生日|证|账|卡|微信|用户|客户|买家|访客
  - token|key|secret|passw|pwd|auth|cookie|signature|^pin$|otp|密码
  - (ed|at)at$|time|date|时间|cost|usage|price|latency|duration|url$|path$
  - ^(formatversion|labels?|gaveup|targetlevel|object|public|private|bookmarked|reference|expectedoutput|groundtruth|level|statusmessage|event|messagetype|contenttype)$
  - ^(span|trace|parent|toolcall|call|project).*id$

roles:
  user: [user, human, customer, client, visitor, caller, guest, buyer, end_user, usr, HumanMessage, HumanMessageChunk, 用户, 客户, 顾客, 访客, 买家]
  bot: [assistant, bot, gpt, ai, model, chatbot, robot, ai_agent, virtual_agent, AIMessage, AIMessageChunk, 客服, 机器人, 助手, 智能客服, 智能助手, 机器人客服, ai客服]
  agent: [human_agent, live_agent, operator, staff, 人工, 人工客服, 坐席, 座席, 人工坐席]
  # A person beside a bot, and else the bot.
  unsure: [agent]
  call: [function_call, tool_call, tool_use]
  tool: [tool, function, observation, tool_result, tool_response, ToolMessage, ToolMessageChunk, FunctionMessage, 工具]
  system: [system, developer, SystemMessage, 系统]
  ignore: [reasoning, mcp_list_tools, mcp_approval_request, mcp_approval_response, item_reference, compaction]

outcomes:
  solved: ["true", t, "yes", "y", solved, resolved, success, successful, succeeded, completed, complete, done, pass, passed, 是, 已解决, 解决, 成功, 已完成]
  unsolved: ["false", f, "no", "n", unsolved, unresolved, not_solved, not_resolved, fail, failed, failure, escalated, handoff, handed_off, transferred, 否, 未解决, 失败, 转人工]
  gave_up: [gave_up, abandoned, abandon, 放弃, 用户放弃]

# The status of a call that failed.
failures: [error, failed, failure, output-error, output-denied, timeout, timed_out, cancelled, incomplete, denied, 失败, 超时]

# All that a message of a chat API may have.
bare_message: [role, from, type, content, text, value, parts, name, id, tool_calls, tool_call_id, function_call, refusal, time, timestamp, latency_ms, error, target_level, labels]

# What each type of span or observation is. Any other is a step of the application.
span_kinds:
  model: [generation, llm, chat, text_completion, generate_content, completion]
  tool: [tool, execute_tool]
  retriever: [retriever, retrieval]
  aside: [embedding, embeddings, reranker, rerank, guardrail, evaluator, prompt, create_agent]
# The attributes of a span, in the conventions of OpenTelemetry, OpenInference, Langfuse, OpenLLMetry and the AI SDK.
attributes:
  kind: [openinference.span.kind, span_kind, langfuse.observation.type, gen_ai.operation.name, traceloop.span.kind, llm.request.type]
  session: [gen_ai.conversation.id, session.id, langfuse.session.id, traceloop.association.properties.session_id, ai.telemetry.metadata.sessionId]
  input: [langfuse.observation.input, langfuse.trace.input, gen_ai.prompt, ai.prompt.messages, ai.prompt, traceloop.entity.input, input.value]
  output: [langfuse.observation.output, langfuse.trace.output, gen_ai.completion, ai.response.text, traceloop.entity.output, output.value]
  tool_name: [gen_ai.tool.name, tool.name, ai.toolCall.name]
  call_id: [gen_ai.tool.call.id, tool_call.id, tool.id, ai.toolCall.id]
  arguments: [gen_ai.tool.call.arguments, ai.toolCall.args]
  result: [gen_ai.tool.call.result, ai.toolCall.result]
  tools: [gen_ai.tool.definitions, ai.prompt.tools]
# What a trace's attributes are called in meta.
attribute_meta:
  release: [langfuse.release, service.version]
  version: [langfuse.version, gen_ai.agent.version]
  environment: [langfuse.environment, deployment.environment.name, deployment.environment]
  tags: [langfuse.trace.tags, tag.tags]
  service: [service.name]
  model: [gen_ai.request.model, llm.model_name]
