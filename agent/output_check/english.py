"""What a model may say in English. `phrasebook` explains what makes a phrase safe."""

from agent.output_check.phrasebook import Phrasebook

_SLOTS = {
    "very": "so | very | really | truly | terribly | quite",
    "goods": "order{,s} | item{,s} | package | parcel | product | purchase | delivery | shipment",
    "order": """ORDER | [the | your | this | that | an | a | another] [most] [recent | latest | same | other
        | different | older | newer | earlier | first | second | AMOUNT] <goods> [number | id] [ORDER]
        | (this | that | the other | the AMOUNT | the latest) one | the one (for AMOUNT | from DAYS ago)""",
    "described": "<order> ([for | of | totalling] AMOUNT | [placed | from | delivered] DAYS ago)*",
    "orders": "<described> ([and | or] <described>)*",
    "sure": "sure | of course | certainly | no problem",
    "fault": """late | delayed | damaged | broken | faulty | defective | missing | wrong | incorrect | lost
        | incomplete | not as (described | expected)""",
    "problem": """[a | an | the | this | that | your | any | some | all the] (<fault> <goods> | (double
        | duplicate | extra) (charge | payment) | [delivery | shipping | billing] (delay{,s} | issue{,s}
        | problem{,s}) | trouble | inconvenience | confusion | frustration | hassle | wait | experience
        | mix up | damage) [(with | on | in | to | for) <order>] [(this | that | it) [has] caused [you]]""",
    "mishap": """<order> (was | is | has been | arrived | came | was delivered | turned up) <fault>
        | <order> (did not | has not | never) (arrive{,d} | come | came) [on time | yet] | you (had | are
        having | have had | ran into | are dealing with | experienced) <problem> | (this | that) happened
        [to you] | you are [<very>] (frustrated | upset | unhappy | disappointed)""",
    "refund": "[a | the] [full | partial] refund [request] [of AMOUNT] [(for | on) (<described> | it)]",
    "topic": """<problem> | <described> | this | that | it | (anything | something) else | [your] refund{,s}
        | a refund | [a | your] refund request{,s} | [the | our] [refund] policy | refund (status
        | questions) | (checking | requesting) (a refund | refund status | the status of a refund) | your
        (request | question) | [any] [other] questions [about (refunds | <order> | [the | our] [refund]
        policy)]""",
    "topics": "<topic> ([and | or] <topic>)*",
    "share": """[the] (full | whole | entire) (amount [of AMOUNT] | AMOUNT) | [just | only] (part | some)
        [of it] | a (partial | smaller | different | specific) (amount | one) | [just | only] [the] AMOUNT
        | [just | only] the (duplicate | extra) (charge | amount | payment) [of AMOUNT]""",
    "person": """a (person | human [agent] | colleague | member of [our | the] [support] team)
        | someone [(from | on) (our | the) [support] team] | [our | the] support [team]""",
    "connect": """(connect you (to | with) | put you in touch with | (pass | hand) (this | you) [over | on]
        to) <person>""",
    "cause": "<problem> | <fault> | something else | another reason",
    "wish": """<refund> | <share> [refunded | back] | help [with <topics>] | to (request | ask for | start)
        (<refund> | <share> | one) | to (check [on] | ask about | know more about) (<topic> | an existing
        (one | refund | request)) | to (speak | talk) (to | with) <person> | to (continue | appeal) | me to
        (check | look into | look up | explain) (<topic> | the status of <order>) | me to <connect>""",
    "which": "(which | what) (one | <goods> | [one] of (these | your | the) [two] [recent] [<goods>])",
    "detail": """(the | your) order (number | id) [(for | of) <order>] | <described> | [some] more details
        | [a (bit | little)] more [about (<topic> | what (happened | went wrong))] | what (happened | went
        wrong | the (problem | issue | reason) (is | was)) [with (<order> | it)] | <which> (you mean | (it
        | this) (is | was) [about | for] | you are (asking about | referring to) | (was | is) (<fault>
        | affected) | you need help with) | (<which> | how much | what amount) you (would like | want)
        (refunded | to refund | a refund (for | on) | help with | to (request | ask for)) | what you need
        [help with] | the (reason | amount) [for (the | your) [refund] request | for the refund | you would
        like refunded] | why you (would like | want | are asking for | are requesting) <refund> | (describe
        | explain) <problem>""",
    "tell": """tell me | let me know | share | send me | give me | provide | confirm | clarify | specify
        | double check""",
    "look": "check | look into | look up | look at | find | take a [closer] look [at] | pull up",
    # Rules. Their subjects are plural or indefinite: "the refund" or "your refund" would be this customer's.
    "ask": "ask for | request | claim | report",
    "asked": "requested | claimed | made | submitted | raised | reported",
    "anyone": "you | customers | a customer",
    "double": "[a] [confirmed] (double | duplicate) (charge{,s} | payment{,s})",
    "claims": """(refunds | a refund | [a] [refund] request{,s}) [for (<double> | digital payouts
        | late (delivery | deliveries | orders))] | <double>""",
    "since": """(of | from | after) ((placing | when you place{,d}) (the | an | your | their) order
        | [the | your | an] (order | purchase) [date | being placed] | the date of (purchase | the order)
        | ordering | (the (date | day) | when) (the | an | your) order (was | is) placed)""",
    "in_time": "(within | [for] up to) [the usual] DAYS [<since>]",
    "source": """(original | same) (payment method | method | card | account)
        [[that] you (used | paid with)] | (payment method | card | account) you (used | paid with)""",
    "usually": "usually | typically | normally | generally",
}

_ANYWHERE = """
    and | but | or | so | also | please | first
    (hello | hi | hey) [there | again] | good (morning | afternoon | evening) | welcome [back] | goodbye
        | bye
    (thanks | thank you) [so much | very much | again] [for (reaching out | getting in touch | contacting us
        | your (patience | time | message | understanding) | waiting | asking | confirming | clarifying
        | explaining | (letting me know | telling me) [about <problem>] | the (details | information)
        | that)]
    you are [very | most] welcome | my pleasure | take care
    have a (good | great | nice | lovely | wonderful) (day | evening | one | weekend | rest of your day)
    (i am | we are) [<very>] sorry | sorry | [my | our] apologies | (i | we) [sincerely] apologi{se,ze}
    ([i am | we are] [<very>] sorry | [my | our] apologies | (i | we) [sincerely] apologi{se,ze}) (([to
        hear] about | for) (<problem> | that | this) | to hear (that | this) | [to hear] [that] <mishap>
        | to hear [that] you (were | may have been) (charged twice | double charged))
    i [completely | totally] understand [<problem> | [that] <mishap> | how frustrating (this | that |
        <problem>) (is | must be | can be)]
    [i know | i understand] (that | this) (is | sounds | must be | must have been) [<very>]
        (frustrating | annoying | disappointing | stressful | upsetting | worrying)
    got it | understood | i see | (good | great) question | just to (confirm | check | be sure | clarify)
    [<sure>] (i can [only] | [i am | i would be] (happy | glad | here) to | let me)
        (help | assist) [you] [with <topics>] [today]
    [i am] (glad | happy) i could help | i am (doing well | fine)
    i am (the | your | a | an) [automated | virtual | ai] [refund{,s} | support] assistant
    (let me | i can | i will | [i am | i would be] happy to) <look> [<topic>] [for you]
    (one | just a) moment | for example | to (get started | help [you] [with <topic>] | <look> [<topic>])
    i (did not [quite] (understand | catch | follow) | am not sure i (understood | understand | follow))
        [that | your message]
    i (can not | am not able to) help with that but i can help [you] with <topics>
    i (can not | could not) find <order> [on your account]
    i ([can] see | found) [that you have] (<orders> | (two | a few | several | multiple | more than one)
        [recent] order{,s}) [on your account] [<orders>]
    [<sure>] [please | just] <tell> <detail> ([and | or] <detail>)*
    i (need | just need | will need) [to know] <detail> ([and | or] <detail>)*
    (let me know | feel free to (ask | reach out) | just ask | i am here) [any time | anytime]
    if (you (need | have) | there is) (<topic> | help | anything) [i can help [you] with]
    if you (would like | want | prefer) | i can <connect>
"""

_IN_QUESTIONS = """
    (how | what) (can | may) i (help [you] [with] | assist you [with] | do for you) [<topic>] [today]
    [is there] (anything | something) else [[that] (i can (help [you] with | do for you) | you need [help
        with] | you would like to (know | ask))] [today]
    (can | may) i help [you] with <topic> | what do you need help with | how are you [today]
    is there (an | another | a (specific | particular)) order (you (need | would like) help with
        | i can (help [you] with | <look>))
    [<sure>] <which> (do you mean | did you mean | (is | was) (it | this | that) [about | for]
        | are you (asking about | referring to) | (was | is | arrived) (<fault> | affected)
        | was charged twice
        | were you charged twice for | (can | should | shall) i (help [you] with | <look>)
        | do you need help with | has the (problem | issue)) [<orders>]
    [<sure>] (<which> | how much [of <described> | of the AMOUNT] | what amount) (would you like | do you
        want) (refunded | back | to (refund | request | ask for | discuss) | help with | [to request] a
        refund (for | on) | me to <look>) [[for | on | from] <orders>] [<share> or <share>]
    (how much | what amount) are you (asking for | requesting)
    what [exactly] (went wrong | happened | (is | was | seems to be) (wrong | the (problem | issue
        | matter))) [with (<order> | it)]
    what is (<detail> | (the | your) reason [for (requesting | wanting) <refund>])
    why (would you like | do you want | are you (asking for | requesting)) <refund>
    [<sure>] (could | can | would) you [please] (<tell> <detail> ([and | or] <detail>)* | (describe
        | explain) (<problem> | what (happened | went wrong)) | rephrase [that] | say that (again | another
        way))
    (would you (like | prefer) | (do | did) you (want | need)) <wish> (or <wish>)* [instead]
    are you (asking [for | about] | requesting | looking [for] | hoping | referring to) (<wish> | <topic>)
        (or (<wish> | <topic> | check [on] (<topic> | an existing (one | refund | request))))*
    (do | did) you mean (<orders> | <share>) | do you have (the order (number | id) [handy]
        | (a | another | any) [other] question{,s} [about (refunds | <order> | [the | our] [refund] policy)])
    (is | was) (it | this | that | your (request | question) | the (problem | issue | reason))
        [about | for | with | because of | due to] (<cause> | <orders>)
    (was | is) <order> <fault> | did <order> (arrive | come) [<fault> | at all] | did it arrive <fault>
    were you (charged twice | double charged) [for <order>] | when did you place <order>
    is (it | the amount) AMOUNT | is that (right | correct) | does that (help | answer your question)
    <cause> | (<described>)+ or <described>
"""

_WITH_CITATION = """
    [(under | per | as per | according to | see | as (stated | set out) in)] CLAUSE
        [of (the | our) [refund] policy] [(says | states) [that]]
    (under | per | according to) (the | our) [refund] policy | (the | our) [refund] policy (says | states)
        [that]
    in general | <usually> | however
    <claims> (can | may | must | need{,s} to | has to | have to) be <asked> <in_time>
    (refunds are (available | allowed | possible) | orders (are (eligible for [a] refund{,s} | refundable)
        | can be refunded) | <double> (can be refunded | (is | are) (refundable | eligible [for a refund])))
        <in_time>
    <anyone> (can | may | must | need to) <ask> (<claims> | [the] (duplicate | extra) (payment | charge
        | amount) [back] | one) <in_time>
    <anyone> (have | has) [up to] DAYS (<since> [to <ask> <claims>] | to <ask> <claims>)
    (the | our) [standard | usual] [refund] (window | time limit | period) [for (<claims> | digital payouts)]
        is DAYS [<since>]
    (there is | (we | <double>) (have | has | offer)) a [longer] (DAYS [refund] window | window of DAYS)
        [<since>]
    (including | counting) (the last day | weekends [and holidays] | digital payouts)
    [with] the last day (included | is included | counts) | weekends and holidays (count | are included)
        [too]
    (if | when) (you (are | were) charged twice [for (an | one | the same) order] [and our records confirm
        it] | (an | your) order (is | was | arrives) (late | delayed))
    refunds [always] ((go | are returned) [back] to (the | your)
        | are (sent | paid | made | issued | credited) [back] to the) <source>
    ([once (sent | issued)] (refunds | a refund)
        | once a refund (is | has been) (sent | issued) (it | the money)) [<usually>]
        (take{,s} | arrive{,s} (in | within)) [about] WORKDAYS [to (arrive | reach (you | your account)
        | (show [up] | appear) [(on | in) your [bank] (statement | account)])] [once sent]
    (an order | orders) with (an open | open) (chargeback{,s} | dispute{,s}) (can not be | is not | are not)
        (refunded | refundable) [until (the | that) (dispute | chargeback) is (closed | resolved)]
    (refunds | a refund) (can not (exceed | be more than) | (is | are) (limited to | capped at)) (what (you
        | was) paid | the amount [you] paid) [for the order] [(less | minus) [any] (earlier | previous)
        refunds]
    (refunds | a refund | any refund) (above | over | of more than) AMOUNT ((need{,s} | require{,s}) [a]
        (approval | review) [(from | by) (our | the) finance team] | (is | are | must be | need{,s} to be)
        reviewed [by (our | the) finance team])
    (the | our) [refund] policy allows <claims> <in_time>
    partial refunds are (allowed | possible | available)
    <anyone> can <ask> (a partial refund | part of the amount) [instead [of a full refund]]
    (<anyone> can (withdraw | cancel | withdraw or cancel) a [refund] request | a [refund] request can be
        (withdrawn | cancelled)) [[at] any time] before the money is sent
    if a (refund | request) is (declined | rejected) <anyone> can (appeal | ask for a person) [in the chat]
"""

ENGLISH = Phrasebook(_ANYWHERE, _IN_QUESTIONS, _WITH_CITATION, _SLOTS)
