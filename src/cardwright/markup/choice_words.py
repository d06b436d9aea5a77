"""The words with which a choice speaks of other choices, in lower case. To add a language, add a line.

A word that ends in `-` is a stem, and stands for every word that starts with it.
"""

ENGLISH_QUANTIFIERS = "all none both neither any either each every"
QUANTIFIERS = """
tod- ningun- ningún ambos ambas cualquier- nenhum- nenhuma qualquer totes tots cap
tous toutes tout aucun- deux tutt- nessun- entramb- toate niciun- nici ambele
alle- kein- beide- nichts weder sowohl geen allebei ingen- inget inga alla allt samtliga båda begge alt
kaikki mikään kumpikaan molemmat kõik ükski mõlemad mind- egyik semelyik visi visos viss nė neviens
wszystk- żad- obie oba obydw- všech- všet- žádn- žiadn- obě sve svi ništa nijed- vse noben- nič
все всё ни ничего никак- оба обе усі всі усе ніщо жод- обидв- всичк- нито никое нищо све ништа ниједан
όλ- καν- καμ- τίποτα hepsi tüm- bütün hiçbir- ikisi
semua- bukan tidak tiada kedua- lahat wala- zote yote hakuna tất không cả
جميع كل لا ليس كلا همه هیچ- هر כל אף שתי सभी कोई दोनों সব- কোন- উভয়-
모두 모든 없- 전부 둘
"""
"""They say how many of the others are meant."""

POINTERS = """
above below these them those other- previous- preceding foregoing listed mentioned aforementioned
anterior- arriba estas estos ellas ellos demás acima destas destes dessas aquest-
dessus précèd- précéd- ces celles ceux autres precedent- sopra- quest- altre sus acestea
oben- obig- genannt- vorherig- vorstehend- davon diese- aufgeführt- boven- deze ovan- oven- dessa disse
yllä- edell- näistä eelnev- ülal- fenti- ezek- felsorolt- aukščiau išvardy- minēt- iepriekš-
powyż- wymienion- pozostał- výše uveden- vyššie předchoz- naveden- ponuđen- zgoraj naštet-
выше- перечислен- указан- этих приведен- вище- перелічен- перерахован- зазначен- вказан- наведен-
горе- горн- изброен- посочен-
παραπάνω ανωτέρω yukarı- bunlar- atas diatas nabanggit juu trên
سبق أعلاه ذكر موارد فوق بالا לעיל उपरोक्त इन ये उपर्युक्त इनमें ऊपर উপর-
위 위의 이상
"""
"""They point at the others."""

CHOICE_NOUNS = """
option- choice- answer- alternativ- statement-
opci- respuesta- opç- resposta- réponse- proposition- choix rispost- opzion- răspuns- variant-
antwort- aussage- antwoord- svar- vaihtoeh- vastau- válasz- odpowied- odpov- odgovor-
ответ- вариант- відповід- варіант- отговор- απαντ- απάντ- seçenek- cevap- şık- jawaban pilihan đáp
الإجابات گزینه- התשובות תשובה विकल्प उत्तर- 보기 정답
"""
"""They name a choice, as in "option B"."""

VERDICTS = """
correct- incorrect- right wrong true false apply applies
corret- ciert- verdader- fals- vrai- faux fausse- exact- esatt- giust- corect- richtig- juist- rätt
poprawn- prawidłow- správn- верн- правильн- вірн- σωστ- doğru benar đúng सही صحيح- נכונ-
"""
"""They say whether the others are right."""

# With these, a choice names two others by their letters: "Both A and B".
OPENERS = "both neither only either solo sólo tanto ni apenas somente seulement nur sowohl weder только и ни"
CONJUNCTIONS = (
    "and or nor y e o ni ou et und oder noch en of och og eller ja i és ve dan và и или ни і та και"
)

# These scripts put no spaces between words, so each of these is looked for anywhere in a choice.
UNSPACED_PHRASES = """
以上皆 以上都 以上均 以上全 以上所有 所有这些 所有這些 以上选项 以上選項 以上答案 以上说法
所有选项 所有選項 所有答案 上述 都不 都对 都對 都是 都正确 皆是 皆非 均不 均正确
上記 すべて 全て いずれ どれも どれでも 両方 該当なし
ทุกข้อ ไม่มีข้อ ข้างต้น ทั้งหมด
"""
