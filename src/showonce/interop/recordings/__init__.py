"""Recordings of Chrome DevTools Recorder and Selenium IDE, as one more way into the learner.

1. `chrome.py` and `selenium.py` read a file into the same *deeds*, and name what they cannot take.
2. `tidying.py` drops the clicks and keys that only moved the caret, and `choices.py` makes one deed of the
   several that work a drop-down.
3. `sketch.py` turns deeds into the learner's moves, on pages that hold nothing but the recorded elements.
4. `lesson.py` has the learner split off the sign-in, explain the values and write the steps. What the
   missing pages and requests would have told it comes from `columns.py` and `commits.py`.
"""
