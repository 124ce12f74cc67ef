"""The parts of people, facing down, up and right. `people.py` says what the letters stand for."""

Facings = tuple[str, str, str]

HEAD: Facings = ("""
....HHHHHH....
..HHHHIIIIHH..
.hHHHHHHHIIHH.
.hHHHHHHHHHIH.
hhHHhHHHhHHHHH
hhHhshHhshHhHH
hhsSSSShSSSShH
hhSSeSSSSeSShH
ssSSeSSSSeSSSs
.hsrSSSSSSrSh.
..ssSSmmSSSs..
...ssSSSSss...
""", """
....HHHHHH....
..HHHHIIIIHH..
.hHHHHHHHIIHH.
.hHHHHHHHHHIH.
hhHHHHHHHHHHHH
hhHHHHIHHIHHHH
hhHhHHHHHIHHHH
hhHhHHHhHHHhHH
shhhHhHhHHHhHs
.hhhhhHhhHhhh.
..hhhhhhhhhh..
....ssssss....
""", """
....HHHHHH....
..HHHHIIIIHH..
.hHHHHHHHIIHH.
.hHHHHHHHHHIHH
hhHHHHHHHhHHHH
hhHHHHHhhshHh.
hhHHHHhsSSSSS.
hhHhHhhSSSeSS.
hhhhsShSSSeSSS
.hhhssSSrSSSS.
..hhhssSSSSm..
.....sssSSS...
""")

TUNIC: Facings = ("""
.aAAAAAAA.
taaAAAAAaU
tTTTTaATTU
tTTTTaATUU
tTTTTTaTTU
bbbbggbbbb
tTTTTTTTUU
tTTtTTtTTU
ttttttttTT
""", """
.aAAAAAAA.
taaaaaaaaU
tTkKKKKKTU
tTkkggkkTU
tTkKKKKKTU
bbkKKKKKbb
tTkkkkkkUU
tTTtTTtTTU
ttttttttTT
""", """
..aAAAAAA.
.AaaaAAAa.
kKtTTTTaA.
kKtTTTTUa.
kKtTTTTUU.
kkbbbbbbg.
..tTTTTTU.
.ttTTtTTU.
.tttttttT.
""")

APRON: Facings = ("""
.tTaAAaTT.
tTWTaaTWTU
tTvWWWWWTU
tTvWWWWWTU
tTvWWWWWTU
vvvvvvvvvv
tvWWWWWWWU
tvWWvvWWWU
tvWWWWWWWT
.vvWWWWWW.
""", """
.tTaaaaTT.
tTvTTTTWTU
tTTvTTWTTU
tTTTvWTTTU
tTTvTTWTTU
vvvWWWWvvv
tTTTvWTTUU
tTTvTTWTTU
ttttttttTT
""", """
..tTTaAAa.
.tTTTTTWT.
.tTTTTTvWW
.tTTTTTvWW
.tTTTTTvWW
WvvvvvvvvW
vtTTTTvWWW
.tTTTTvWWW
.tttttvWWW
.......vW.
""")

SKIRT = """
..pPPPPPPP..
.pPPpPPPPQP.
.pPPpPPpPQP.
ppPPpPPpPPQP
pPPpPPPpPPQP
aaAAaAAAaAAA
"""

CAP: Facings = ("""
.......CCCD.WW..
.....cCCCCDDvW..
...ccCCCCCDDC...
..ccCCCCCCCDDC..
.ccCCCCCCCCCDDC.
.cCCCCCCCCCCCDC.
.cccccccCCCCCCC.
""", """
..WW.cCCC.......
..vWcCCCCDD.....
...ccCCCCCDDC...
..ccCCCCCCCDDC..
.ccCCCCCCCCCDDC.
.cCCCCCCCCCCCDC.
.cccCCCCCCCCCCC.
..cccccccccccc..
""", """
.WW.cCCCC.......
.vWcCCCCDDD.....
...ccCCCCCDDC...
..ccCCCCCCCDDC..
.ccCCCCCCCCCDDC.
.cCCCCCCCCCCCCCC
.cccccccCC......
""")

TOQUE = """
....WWW.WWWW....
..vWWWWWWWWWWW..
.vvWWWWWWWWWWWW.
.vvWWvWWWWvWWWW.
..vvWvWWWWvWWW..
...vWWWWWWWWW...
..vvvvvvvvvvvv..
..vWWWWWWWWWWW..
"""

BRIMMED = """
................
.....cCCCDD.....
....cCCCCCDD....
....cCCCCCCD....
....aaaAAAAA....
.cCCCCCCCCCDDDD.
ccCCCCCCCCCCCCDD
.cccccccccccccc.
"""

PEAKED: Facings = ("""
................
................
...cCCCCCCDDD...
.ccCCCCCCCCCDDC.
.ccCCCCggCCCCCC.
..vvWWWggWWWWW..
..bbbbbbbbbbbb..
...bbbbbbbbbb...
""", """
................
................
...cCCCCCCDDD...
.ccCCCCCCCCCDDC.
.ccCCCCCCCCCCCC.
..vvWWWWWWWWWW..
..cccccccccccc..
""", """
................
................
...cCCCCCCDDD...
.ccCCCCCCCCCDDC.
.ccCCCCCCCCCCgC.
..vvWWWWWWWWWg..
..cccccccbbbbbbb
""")

BUN = """
................
......HIIH......
.....hHHHIH.....
.....haAAAh.....
"""

BOW = """
................
................
..........CD.CD.
..........cCcCC.
..........cc.cc.
"""

BEARD: Facings = ("""
.hH.HHIIHH.HH.
.hHHHHmmHHHIH.
..hHHHHHHHIH..
...hhHHHHHH...
.....hhHH.....
""", "", """
......hH.HHIIH
.....hHHHHHmH.
......hHHHHHI.
.......hhHHH..
.........hH...
""")

PLAITS: Facings = ("""
hH..........HI
hH..........HH
.h..........H.
hH..........HI
aA..........aA
hH..........HH
""", """
hH..........HI
hH..........HH
.h..........H.
hH..........HI
aA..........aA
hH..........HH
""", """
.hHH
hHI.
hH..
hHI.
aA..
hH..
""")
