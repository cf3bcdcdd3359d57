# Your course. The manual's page "A course of your own" explains each key.
title: My course on agents

# With "hidden", answer keys, model solutions and teaching plans need your secret link.
answers: shown

# The site shows its patterns in these worlds alone, and opens them in the first.
worlds: [{{ world }}]

# Students get these lessons and exercises alone, in this order. Add each one that you write.
lessons: [my-lesson]
exercises: [my-exercise]
