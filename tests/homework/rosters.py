"""Small exports in each system's shape. The students are made up."""

CANVAS = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (41)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Zhou, Wei",101,00000007,wzhou,A,7.00
"Åberg, Åsa",102,00123456,asa,B,
"Student, Test",999,,{"4c" * 20},A,
"""
MOODLE = """\
First name,Last name,ID number,Institution,Department,Email address,Quiz (Real),Last downloaded
Åsa,Åberg,00123456,,,asa@example.edu,7.00,1798761600
Ada,Lovelace,,,,ada@example.edu,-,1798761600
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,Quiz Points Grade,End-of-Line Indicator
#00123456,#asa,Åberg,Åsa,asa@example.edu,7.00,#
#00000007,#wzhou,Zhou,Wei,wei@example.edu,,#
"""
