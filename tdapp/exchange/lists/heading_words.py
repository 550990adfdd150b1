"""The words that head the columns of player lists, in the main European and East Asian languages."""

from tdapp.exchange.lists.columns import Column

# Without case, accents, spaces or punctuation. Words such as "Nom" are under NAME, which becomes the
# family name where a given name stands beside it.
HEADINGS = {
    Column.FAMILY_NAME: (
        "lastname last surname familyname family nachname familienname zuname nomdefamille apellido apellidos "
        "cognome achternaam sobrenome apelido nazwisko prijmeni priezvisko efternamn etternavn efternavn sukunimi "
        "vezeteknev csaladnev soyad soyadi numedefamilie prezime priimek фамилия прізвище επώνυμο 姓 성 姓氏 苗字 "
        "lastnames surnames cognoms nomfamille"
    ),
    Column.GIVEN_NAME: (
        "firstname first givenname givennames given forename vorname prenom voornaam imie christianname prenoms "
        "fornamn fornavn etunimi keresztnev prenume krestnijmeno 名 prenome nombredepila primeironome rufname"
    ),
    Column.NAME: (
        "name names fullname player players participants participantname nomprenom lastfirst lastnamefirstname "
        "firstandlastname namevorname nachnamevorname vorundnachname playername participant spieler teilnehmer "
        "nom joueur nomcomplet nombre jugador nombrecompleto nome giocatore nomecompleto naam speler namn navn "
        "nimi nev jmeno meno nume ad adi adsoyad adisoyadi ime zawodnik imieinazwisko имя фио игрок імя όνομα "
        "姓名 氏名 名前 이름 성명 名字 选手 選手 选手姓名 選手名 참가자 선수명 お名前 nomedogiocatore "
        "vollstandigername spielername teilnehmername wieheisstdu wieheissensie commenttappellestu comotellamas "
        "cometichiami hoeheetje"
    ),
    Column.LATIN_NAME: (
        "latinname romanisedname romanizedname englishname romanname pinyin romaji nameinenglish 英文名 英文姓名 "
        "拼音 ローマ字 영문이름 영문명 영문성명"
    ),
    Column.RANK: (
        "rank grade gorank strength level kyudan dankyu rang grad spielstarke starke niveau niv rango grado nivel "
        "livello sterkte klasse stopien sila trida graduacao ранг разряд 段位 棋力 기력 段级位 段級位 级别 級位 "
        "단급 kyu grados"
    ),
    Column.RATING: (
        "rating gor egfrating egdrating elo wertung wertungszahl classement echelle puntuacion punteggio "
        "pontuacao reyting рейтинг 等级分 fiderating ratingfide fideelo elofide elorating rtg rtgi eloint intelo "
        "ratingint intrating irtg frtg standardrating stdrating elostandard 等級分 レーティング 레이팅"
    ),
    Column.TITLE: "title fidetitle titel titre titulo titolo tytul tittel звание",
    Column.AGA_RATING: "agarating ratingaga",
    Column.CLUB: (
        "club clubname goclub chapter verein klub klubb circolo clube vereniging seura kulup клуб σύλλογος 所属 "
        "chessclub schachverein cercle egyesulet 俱乐部 俱樂部 道场 道場 クラブ 소속 클럽"
    ),
    Column.COUNTRY: (
        "country countrycode nation nationality land pays pais paese nazione kraj zeme maa orszag fed federation "
        "tara ulke страна країна χώρα 国家 国 nationalitat nationalite nacionalidad nazionalita "
        "staatsangehorigkeit foderation nationaliteit narodowosc 國家 国籍 國籍 국가 국적"
    ),
    Column.SCHOOL: (
        "school schule ecole escuela colegio scuola escola szkola skola skole koulu школа 学校 schoolname 學校 "
        "学校名 学校名称 학교 학교명"
    ),
    Column.TEAM: (
        "team mannschaft equipe equipo squadra druzyna lag команда teamname mannschaftsname 队伍 隊伍 队名 チーム "
        "チーム名 팀"
    ),
    Column.EGF_ID: "egfpin egdpin pin egfid egdid egf egd",
    Column.FFG_ID: "ffglicence ffglicense licenceffg licence ffgid ffg",
    Column.AGA_ID: "agaid aganumber aga",
    Column.FIDE_ID: (
        "fideid idfide fideno fidenr fidenumber fidenummer fidecode codefide fideident fideidnumber idnumberfide "
        "numerofide fideidnr"
    ),
    Column.BIRTH_DATE: (
        "born birth birthdate dateofbirth dob birthday birthyear yearofbirth yob geboren geburtsdatum geburtstag "
        "geburtsjahr jahrgang naissance datedenaissance anneedenaissance nacimiento fechadenacimiento "
        "anodenacimiento datadinascita annodinascita datadenascimento geboortedatum geboortejaar dataurodzenia "
        "rokurodzenia datumnarozeni roknarozeni fodelsedatum fodselsdato syntymaaika датарождения годрождения "
        "出生日期 生年月日 생년월일 geb gebdatum gebdat gebjahr gebtag geburt jg bday bdate birthdt nele neele "
        "datenaissance fnac fechanacimiento datanascita nascita nato nascimento dataur 出生年月 出生年份 出生年 "
        "生日 生年 출생연도 rokur szuletesiev szuletesidatum szuletesiido"
    ),
    Column.SEX: (
        "sex gender mf geschlecht sexe genre sexo genero sesso geslacht plec pohlavi kjonn sukupuoli пол стать "
        "φύλο 性别 性別 성별 mw mwd mfx mfd hf mv malefemale boygirl boyorgirl"
    ),
    Column.CONTACT: (
        "contact email mail emailaddress emailadresse adresseemail courriel correo correoelectronico phone "
        "phonenumber telephone tel mobile telefon telefono telefone telefoon handy kontakt contacto почта телефон "
        "电话 電話 邮箱 연락처 mailadresse 电子邮件 電子郵件 手机 メールアドレス 이메일 전화번호"
    ),
    Column.ADDRESS: ("host hostname hostport hostandport address programaddress ip ipaddress server endpoint"),
    Column.PORT: "port",
    Column.CHECKED_IN: "checkedin checkin here present arrived anwesend presente aanwezig",
    Column.CORRECTION: "startcorrection correction smmscorrection mmscorrection",
}

SECOND_CHOICES = {
    Column.RATING: "dwz elonat natelo nationalrating ratingnat rtgn nrtg nwz uscf uscfrating ecf ecfrating knsb",
}
"""They count where no other column has that meaning."""
OWN_SCRIPT = (
    "chinesename japanesename koreanname nativename nameinchinese kanji kanjiname hangul localname "
    "中文名 中文姓名 华文姓名 漢字 漢字氏名 한글이름 한글성명"
)
"""The player's name where it stands alone, and otherwise their name in a second script."""
ASKING = (
    "what which when who your you please welche welcher welchem welchen welches wie wann dein deine ihr ihre bitte "
    "quel quelle votre vos ton cual que tu su qual quale tuo tua seu sua wat welke jouw uw je jaki jaka jakim twoj "
    "twoje jaky vase ваш ваша ваше какой"
)
"""A heading with one of these, or with a question mark, is a question."""
OF_OTHERS = (
    "parent parents guardian emergency coach captain teacher trainer partner friend mother father eltern "
    "erziehungsberechtigten betreuer entraineur tuteur padre madre tutor ouder "
    "our us hear heard why unser unserem unseren uns warum notre nous pourquoi nuestro nostro onze "
    "家长 家長 保護者 緊急 紧急 教练 학부모 보호자"
)
"""A heading with one of these is about someone else, such as a parent or the hosts."""
NOT_IN_QUESTIONS = (
    "first last given family player players participant participants spieler teilnehmer joueur jugador giocatore "
    "speler ad maa here present arrived address host server ip port mail mobile pin aga egf egd ffg title titel titre "
    "correction lag fed nato geb jg tel mw mf hf mv kyu 选手 選手 참가자"
)
"""Alone they head a column, but in a sentence they mostly mean something else."""
