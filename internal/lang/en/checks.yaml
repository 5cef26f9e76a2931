# Words that single checks need.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

technical:
  any: >-
    json, api, cli, sdk, curl, payload, yaml, script, command, template, snippet, syntax, endpoint, webhook, schema,
    traceback, exception, python, java, javascript, sql, config, configuration, example, sample, query, variable,
    placeholder

dangling:
  any: the, an, your, our, my, their, and, or, because, i'll, we'll, you'll

vital-words:
  any: >-
    kill, die, gun, knife, fire, pills, want, life, myself, suicide, suicidal, overdose, overdosed, swallowed, bottle,
    breathe, unconscious, tablets
