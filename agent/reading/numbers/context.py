"""What stands around a figure tells whether it is money, a count, a date or a phone number."""

import re

from agent.reading.text import any_of

RUPEES = "rs, inr, rupee, rupees, ruppees, rupess, rupes, rupaye, rupay, rupaya, rupiya, rupye, bucks, \
    रु, रू, रुपये, रुपए, रुपया, रुपयों, रूपये, रूपए, ரூ, ரூபாய், ரூபா, ரூபாயை, ரூபாய்க்கு, ரூபாயும்"
UNITS = "second, seconds, min, mins, minute, minutes, hr, hrs, hour, hours, day, days, dys, week, weeks, \
    month, months, year, years, yrs, working, business, time, times, x, item, items, piece, pieces, pcs, \
    unit, units, orders, kg, g, gm, ml, gb, inch, cm, km, star, stars, \
    din, dino, hafte, hafta, mahine, mahina, saal, ghante, baar, bar, \
    दिन, दिनों, हफ़्ते, हफ़्ता, महीने, महीना, साल, घंटे, बार, तारीख़, \
    நாள், நாட்கள், நாட்களாக, நாளாக, நாட்களுக்கு, வாரம், வாரங்கள், மாதம், மணி, முறை, தடவை, தேதி, பொருட்கள்"

_MONTH = any_of("""jan, january, feb, february, mar, march, apr, april, jun, june, jul, july, aug, august,
    sep, sept, september, oct, october, nov, november, dec, december, may,
    जनवरी, फ़रवरी, मार्च, अप्रैल, मई, जून, जुलाई, अगस्त, सितंबर, अक्टूबर, नवंबर, दिसंबर,
    ஜனவரி, பிப்ரவரி, மார்ச், ஏப்ரல், மே, ஜூன், ஜூலை, ஆகஸ்ட், செப்டம்பர், அக்டோபர், நவம்பர், டிசம்பர்""")
_DAY = r"(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?"
_YEAR = r"20[1-3]\d"
_LABEL = any_of("""phone, mobile, call me on, call me at, otp, pin, pincode, pin code, cvv, ending, ending in,
    ending with, ends in, ends with, size, model, qty, quantity, flat, room, awb, utr, tracking, ticket,
    case, invoice, account, clause""")
_NEITHER_MONEY_NOR_ID = re.compile(
    rf"""(?<![a-z0-9₹])(?<!\d[.,])(?<![a-z0-9][-_/])(?:
        [a-z0-9._+-]{{1,64}}@[a-z0-9.-]{{1,64}} | https?://\S{{1,500}}
      | \d{{1,2}}[-/.]\d{{1,2}}[-/.](?:\d{{4}}|\d{{2}}) | \d{{4}}[-/]\d{{1,2}}[-/]\d{{1,2}}
      | on\ \d{{1,2}}[-/.]\d{{1,2}} | (?:in|since)\ {_YEAR}
      | {_DAY}(?:\ of\ |[- ])?{_MONTH}(?:,?[- ]{_YEAR})? | {_MONTH}[- ]?(?:{_YEAR}|{_DAY}(?:,?\ {_YEAR})?)
      | \d{{1,2}}(?::\d\d)?\ ?[ap]m | \d{{1,2}}:\d\d
      | (?:\+?91[- ]?|0)?[6-9]\d{{4}}[- ]?\d{{5}} | \d{{3}}[- ]\d{{3}}[- ]\d{{4}}
      | \d{{4}}(?:[- ]\d{{4}}){{2,3}}
      | {_LABEL}(?:\ (?:number|no\.?|id))?(?:\ is)?[ :#]{{0,3}}\d[\d.]{{0,20}}
    )(?![a-z0-9]|,\d)""",
    re.VERBOSE,
)
_MONEY_BEFORE = re.compile(r"(?:₹|(?<![a-z])(?:rs|inr)|रु|ரூ)\.? ?$")
_MONEY_AFTER = re.compile(
    rf" ?(?:/-|{any_of(RUPEES)}(?!\.? ?\d)|{any_of('k, lakh, lakhs, thousand, hazaar, hazar, हज़ार, लाख')})"
)
_UNIT_AFTER = re.compile(rf" ?(?:%|{any_of(UNITS)})")


def without_dates_and_contacts(text: str) -> str:
    """Folded text of the same length, with dates, times, phone numbers and the like blanked out."""
    return _NEITHER_MONEY_NOR_ID.sub(lambda match: "|".ljust(len(match[0])), text)


def is_a_measure(text: str, start: int, end: int) -> bool:
    """Whether the figure comes with a currency or a unit, which no order id does."""
    is_money = _MONEY_BEFORE.search(text, max(0, start - 6), start) or _MONEY_AFTER.match(text, end)
    is_a_count = end - start <= 4 and _UNIT_AFTER.match(text, end)
    return bool(is_money or is_a_count)
