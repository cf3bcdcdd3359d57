{% autoescape false %}
# Your course. The manual's page "A course of your own" explains each key.
title: My course on agents

# With "hidden", answer keys, model solutions and teaching plans need your secret link.
answers: shown

# Students get these lessons alone, in this order. Delete or move any line.
lessons:
{% for lesson in lessons %}
  - {{ lesson.slug.ljust(26) }} # {{ lesson.file.title }}
{% endfor %}
  - {{ "my-lesson".ljust(26) }} # Yours, in lessons/my-lesson.yaml

# Of the lessons above, these are listed apart from the numbered ones. So is every tour.
optional: [{{ lessons|selectattr("file.optional")|join(", ", "slug") }}]

# The catalog lists these patterns alone, in this order.
patterns:
{% for pattern in patterns %}
  - {{ pattern.slug.ljust(26) }} # {{ pattern.title }}
{% endfor %}

# The workshop has these exercises alone, in this order.
exercises:
{% for exercise in exercises %}
  - {{ exercise.slug.ljust(26) }} # {{ exercise.title }}
{% endfor %}

# To teach your own subject, name its worlds. The patterns then open in the first, and not in the shop.
# You can write a world of your own, or choose from {{ worlds|join(", ") }}.
# Most of the lessons above use the shop. To start with none of them, run new_course with --world NAME.
# worlds: [pharmacy]

# What the home page plays: a scenario, or a pattern in a world.
# home: human-approval@pharmacy
{% endautoescape %}
