# Each platform is known by any of the conditions under `when`, and is then read by its `input`: a mapping that a
# user could have written. With `messages` a record is a dialog, with `question` a turn, and otherwise a message.

- name: Dify messages
  when:
    - {conversation_id: "*", query: "*", retriever_resources: "*"}
    - {conversation_id: "*", query: "*", agent_thoughts: "*"}
    - {conversation_id: "*", query: "*", feedbacks: "*"}
  input:
    fields:
      question: query
      response: answer
      calls: agent_thoughts
      feedback: [feedback.rating, feedbacks.0.rating]
      latency: provider_response_latency
      media: message_files
    latency_unit: s

- name: Coze messages
  when:
    - conversation_id: "*"
      role: [user, assistant]
      content_type: "*"
      type: [question, answer, function_call, tool_output, tool_response, follow_up, verbose, knowledge]
    - {conversation_id: "*", role: [user, assistant], content_type: "*", section_id: "*"}
    - {conversation_id: "*", role: assistant, type: [answer, function_call, tool_output, tool_response, follow_up, verbose], bot_id: "*"}
  input:
    fields:
      id: conversation_id
      text: [content.data.chunks.*.slice, content]
    speakers:
      - {when: {type: function_call}, role: call}
      - {when: {type: [tool_output, tool_response, knowledge]}, role: tool}
      - {when: {type: verbose, content.msg_type: knowledge_recall}, role: tool}
      - {when: {type: [verbose, follow_up]}, role: ignore}

- name: FastGPT chat items
  when:
    - {obj: [Human, AI, System], chatId: "*", time: "*"}
    - {obj: [Human, AI, System], dataId: "*"}
    - {obj: [Human, AI, System], value: "*"}
  input:
    fields:
      role: obj
      text: value
      message_id: [dataId, _id.$oid, _id]
      calls: [value.*.tools, value.*.tool]
      sources: [totalQuoteList, responseData.*.quoteList]
      buttons: [value.*.interactive.params.description, value.*.interactive.params.userSelectOptions.*.value]
      latency: durationSeconds
    latency_unit: s
    skip: [{hideInUI: true}]

- name: Chatwoot messages
  when:
    - {message_type: [0, 1, 2, 3, incoming, outgoing, activity, template], conversation_id: "*", inbox_id: "*"}
    - {message_type: [0, 1, 2, 3, incoming, outgoing, activity, template], conversation_id: "*", private: "*"}
    - {message_type: [0, 1, 2, 3, incoming, outgoing, activity, template], private: "*", created_at: "*", session_id: "", role: ""}
    - {message_type: "*", event: [message_created, message_updated], conversation: "*"}
    - {event: [conversation_*, contact_*, webwidget_triggered], id: "*", messages: "*"}
  input:
    fields:
      id: [conversation_id, conversation.id, conversation.display_id]
      role: message_type
      text: content
      order: id
      buttons: content_attributes.items.*.title
      feedback: content_attributes.submitted_values.csat_survey_response.rating
    skip:
      - {event: ["!", "!message_created"]}
      - {private: true}
      - {message_type: [2, activity]}
      - {content_type: [input_csat, input_email]}
    speakers:
      - {when: {message_type: [0, incoming]}, role: user}
      - {when: {sender.type: user}, role: agent}
      - {when: {sender_type: user}, role: agent}
      - {when: {sender.type: "", sender.email: "*"}, role: agent}
      - {when: {}, role: bot}

- name: Intercom conversations
  when:
    - {conversation_parts: "*", id: "*", source: "*"}
    - {conversation_parts.conversation_parts: "*"}
  input:
    fields:
      id: id
      messages: [source, conversation_parts.conversation_parts]
      role: author.type
      text: body
      buttons: [reply_options.*.text, metadata.quick_reply_options.*.text]
      feedback: [conversation_rating.rating, ai_agent.rating]
    html: true
    roles: {lead: user, contact: user, admin: agent, team: agent}
    skip:
      - {part_type: note*}
      - {part_type: "!comment", body: "", attachments: ""}
    speakers:
      - {when: {author.from_ai_agent: true}, role: bot}
      - {when: {author.type: [admin, team], delivered_as: [automated, campaigns_initiated, operator_initiated]}, role: bot}

- name: Zendesk conversation log
  when:
    - {reference: "zen:*", author: "*", created_at: "*"}
    - {type: "Messaging::*", author: "*", created_at: "*"}
  input:
    fields:
      role: author.type
      text: [content.text, content.body]
      buttons: [content.actions.*.reply.text, content.actions.*.text]
    html: true
    roles: {agent: agent, admin: agent, business: bot, system: bot}
    skip:
      - {metadata.public: false}
      - {type: ["!Comment", "!Messaging::ConversationMessage"]}

- name: Zendesk messaging
  when:
    - {received: "*", author.type: [user, business], content.type: "*"}
    - {type: "conversation:*", payload.conversation.id: "*"}
  input:
    fields:
      id: [payload.conversation.id, conversation_id]
      role: [payload.message.author.type, author.type]
      text: [payload.message.content, content]
      time: [payload.message.received, received]
      message_id: [payload.message.id, id]
      buttons: [payload.message.content.actions.*.text, content.actions.*.text]
    roles: {business: bot}
    skip: [{payload: "*", payload.message: ""}]
    speakers:
      - {when: {source.type: "zd:agentWorkspace"}, role: agent}
      - {when: {payload.message.source.type: "zd:agentWorkspace"}, role: agent}

- name: Zendesk chats
  when: [{history.*.type: chat.*}]
  input:
    fields: {id: id, messages: history, role: sender_type, text: msg}
    roles: {agent: agent, trigger: bot}
    skip: [{type: "!chat.msg"}]
    speakers:
      - {when: {sender_type: "", nick: visitor*}, role: user}
      - {when: {nick: "agent:trigger"}, role: bot}
      - {when: {sender_type: "", nick: agent*}, role: agent}

- name: Zendesk tickets
  when: [{comments.0.author_id: "*", comments.0.public: "*"}]
  input:
    fields:
      id: [ticket.id, ticket_id, id]
      messages: comments
      text: [html_body, body]
      feedback: [satisfaction_rating.score, ticket.satisfaction_rating.score]
    html: true
    skip: [{public: false}]
    speakers:
      - {when: {author_id: [$requester_id, $ticket.requester_id]}, role: user}
      - {when: {author_id: -1}, role: bot}
      - {when: {via.channel: answer_bot*}, role: bot}
      - {when: {requester_id: "", ticket.requester_id: "", author_id: $comments.0.author_id}, role: user}
      - {when: {}, role: agent}

- name: Amazon Connect transcripts
  when:
    - {Transcript.*.ParticipantRole: "*"}
    - {Transcript.*.ParticipantId: [CUSTOMER, AGENT]}
  input:
    fields:
      id: [ContactId, CustomerMetadata.ContactId, InitialContactId]
      messages: Transcript
      role: [ParticipantRole, ParticipantId]
      text: [Content.data.content.title, Content]
      time: AbsoluteTime
      buttons: Content.data.content.elements.*.title
    roles: {SYSTEM: bot, CUSTOM_BOT: bot, AGENT: agent, SUPERVISOR: agent}
    skip: [{Type: ["!", "!MESSAGE", "!ATTACHMENT"]}]

- name: Dialogflow CX turns
  when:
    - {conversation_name: "*", request: "*", turn_position: "*"}
    - {request.queryInput: "*", response.queryResult: "*"}
  input:
    fields:
      id: [conversation_name, request.session]
      order: turn_position
      time: [request_time, createTime]
      question: [request.queryInput.text.text, response.queryResult.text, response.queryResult.transcript, request.queryInput.dtmf.digits]
      response: response.queryResult.responseMessages.*.text.text
      message_id: response.responseId
      intent: [response.queryResult.match.intent.displayName, response.queryResult.intent.displayName]
      intent_confidence: [response.queryResult.match.confidence, response.queryResult.intentDetectionConfidence]
      error: response.queryResult.webhookStatuses.0.message
      feedback: bot_answer_feedback.rating
      media: [response.queryResult.responseMessages.*.payload, response.queryResult.responseMessages.*.playAudio]
      handoff: response.queryResult.responseMessages.*.liveAgentHandoff

# The events of a tracker are read by this too.
- name: Rasa events
  when: [{sender_id: "*", event: [user, bot, agent, action, slot, session_started], timestamp: "*", role: ""}]
  input:
    fields:
      id: sender_id
      role: event
      text: [text, data.custom.text, data.text]
    roles: {agent: agent}
    skip:
      - {event: ["!user", "!bot", "!agent"]}
      - {event: user, metadata.is_external: true}
      - {event: user, text: ["EXTERNAL: *", /session_start*, /restart]}
