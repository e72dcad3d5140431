"""Model-written passages from which each model learns what praise, complaints, wishes and mentions sound like.

Subjects recur in every list, so that a subject says nothing of itself. They are in English only: multilingual
encoders put a passage near its translations.
"""


def _passages(lines: str) -> tuple[str, ...]:
    return tuple(passage.strip() for line in lines.strip().splitlines() for passage in line.split("|"))


PRAISE = _passages("""
good | great | excellent | Very good. | Brilliant! | perfect | fantastic | wonderful | lovely | amazing | nice | fine
Thank you so much. | Thanks to everyone. | I love it! | Highly recommended. | Five stars | Keep up the good work.
I am very happy with it. | We were really pleased. | I was impressed. | satisfied with everything | I am so grateful.
I would use them again. | We will definitely be back. | the best I have ever had | It exceeded my expectations.
No complaints at all. | I had no problems. | I can't fault it. | It couldn't have been better. | Nothing to improve.
I wouldn't change a thing. | not bad at all | Never had any issues. | Nothing was too much trouble. | no hassle
I can't thank them enough. | I cannot think of anything that could be better. | Everything went smoothly. | All was ok.
The staff were friendly and helpful. | kind and caring | very professional | polite | They listened to me.
She explained everything clearly. | They treated me with respect. | I felt safe and well looked after.
They put me at ease. | He went out of his way to help us. | They answered all my questions. | I was kept informed.
My manager supports me. | The teacher makes the lessons interesting. | I learnt a lot. | It helped me a great deal.
Support solved my problem straight away. | They replied within minutes. | I was seen quickly. | I didn't have to wait.
quick and efficient | fast delivery | It arrived on time. | The refund came the same day. | They were there in no time.
easy to use | simple and straightforward | The app works well. | The website is clear. | It does what I need.
It never crashes. | I found what I wanted easily. | It saves me a lot of time. | very convenient | reliable | useful
Booking was easy. | The update is a big improvement.
There is plenty of choice. | The instructions were easy to follow.
good value for money | The prices are reasonable. | cheaper than elsewhere | no hidden fees | worth every penny
The food was delicious. | Breakfast was fresh and tasty. | The room was clean and comfortable. | spacious and quiet
The bed was very comfortable. | We heard no noise.
The bathroom was spotless. | a beautiful view | a relaxed atmosphere
The location is ideal. | close to everything | only a short walk from the station | Parking was easy and free.
The quality is very high. | It fits perfectly. | The battery lasts for days. | well organised | The pay is fair.
The doctor was thorough. | The driver was careful and courteous. | The treatment worked. | The building is modern.
I don't see how it could be improved.
There is nothing more they could have done. | I have no suggestions or criticism.
I couldn't ask for more. | I don't know what I would do without it. | They never let me down. | I was not disappointed.
It came sooner than expected. | a prompt response | They rang back when they said they would. | They sorted it all out.
They gave me good advice. | They took the time to understand. | Someone is always there when I need help.
I was able to get it done the same day. | They calmed me down when I was upset. | They did well despite being so busy.
""")

COMPLAINTS = _passages("""
bad | terrible | awful | Very poor. | Useless! | horrible | rubbish | disappointing | unacceptable | annoying | mediocre
What a disgrace. | Avoid them. | I hate it! | Not recommended. | One star | They should be ashamed.
I am not happy with it. | We were really let down. | I was not impressed. | frustrated with everything | I am so angry.
I would never use them again. | We will not be back. | the worst I have ever had | It was not what I expected.
I had to complain. | I had a lot of problems. | It is not good enough. | It could have been better. | nothing special
I am going elsewhere. | not good at all | There are always issues. | Everything was too much trouble. | such a hassle
The only downside was the size. | It used to be much better. | Everything went wrong. | A waste of time.
The staff were rude and unhelpful. | cold and uncaring | very unprofessional | not friendly | Nobody listened to me.
She did not explain anything. | They treated me like a number. | I felt ignored and worried. | They are short of staff.
They made me feel stupid. | He refused to help us. | Nobody answered my questions. | I was not told what was happening.
My manager never supports me. | The teacher makes the lessons boring. | I learnt nothing. | It did not help me.
Support still has not solved my problem. | They never replied. | I waited for hours. | The wait was too long.
slow and inefficient | late delivery
It never arrived. | I am still waiting for my refund. | I had to ring three times.
hard to use | complicated and confusing | The app does not work. | The website is a mess. | I can't log in.
It keeps crashing. | I couldn't find what I wanted. | It takes far too much time. | very inconvenient | unreliable
My booking was cancelled. | Since the update I get an error.
There is little choice. | I was given the wrong information.
poor value for money | The prices are too high. | a bit expensive | I was charged twice. | a rip-off
The food was cold. | Breakfast was stale and bland. | The room was dirty and uncomfortable. | small and noisy
The bed was very hard. | The noise kept us awake. | The bathroom smelled. | There was no hot water. | dated and worn
The location is awkward. | far from everything | a long way from the station | There was nowhere to park.
The quality is very low. | It broke after a week. | The battery drains quickly. | badly organised | The pay is too low.
The doctor was dismissive. | The driver was careless. | I was left in pain. | The building is run down.
""")

WISHES = _passages("""
more staff | more choice | more time | More information please. | more parking spaces | More activities. | more support
better food | Better communication. | better training | a better website | better pay | Better seats would be nice.
shorter waiting times | lower prices | faster delivery | cleaner toilets | longer opening hours | bigger rooms
quicker replies | clearer instructions | friendlier service
easier booking | less noise | fewer adverts | less paperwork
Improve the app. | Reduce the wait. | Answer the phone. | Listen to people. | Be on time. | Keep us informed.
Please fix this. | Please add a search option.
Make it easier to use. | Bring back the old version. | Hire more people.
I wish it were cheaper. | I wish they had told me sooner. | I would like to see the same person each time.
It would be great to have more options. | It would be good if it opened earlier. | It would help to get a reminder.
I would have liked more help. | It would have been nice to be offered a drink. | I hope that they sort it out.
The rooms need updating. | It needs to be faster. | The service could be improved. | The place could do with a clean.
They should explain things better. | Staff could be more polite.
You need to be more flexible. | Maybe offer a discount.
Come sooner. | Been a bit faster. | Replied more quickly. | Be more understanding. | a more comfortable chair
warmer rooms | Make sure that messages are passed on. | Not having to wait so long. | A lot could be improved.
""")

MENTIONS = _passages("""
staff | The staff. | food | The food | parking | price | Prices. | delivery | the app | website | communication
the room | Location | service | customer service | waiting time | quality | the doctors | my manager | breakfast
Booking | the phone | email | pay | training | lessons | transport | the building | cleanliness | opening hours
information | treatment | the battery | size | Appointments | support | my account | the bathroom | speed | Timing.
food and drinks | staff and prices | the website and the app | the weather | Wi-Fi | the reception | equipment
I went on Tuesday. | We stayed for three nights. | I ordered it online. | I spoke to the receptionist. | I came by bus.
This was my first visit. | I have been a customer for two years. | I use the app on my phone. | I paid by card.
We had breakfast at eight. | Our room was on the second floor. | The car park is behind the building.
I had an appointment in the morning. | The doctor took my blood pressure. | I rang them yesterday. | I sent an email.
The parcel came on Friday. | I bought it for my son. | I work in the sales team. | The course lasts ten weeks.
When we arrived | As I said before | In my opinion | also | on the other hand | My wife filled in this form.
How do I change my address? | What time do you open? | I don't know yet. | It is too early to say. | I have not used it.
Nothing | None | No | N/A | No comment | Don't know
""")
