"""Which column of a player list holds what."""

import re
from enum import Enum

from tdapp.engine.words import fold


class Column(Enum):
    """The values are what the director sees."""

    FAMILY_NAME = "Family name"
    GIVEN_NAME = "Given name"
    NAME = "Whole name"
    LATIN_NAME = "Latin name"
    RANK = "Rank"
    RATING = "Rating"
    AGA_RATING = "AGA rating"
    TITLE = "Title"
    CLUB = "Club"
    COUNTRY = "Country"
    SCHOOL = "School"
    TEAM = "Team"
    EGF_ID = "EGF PIN"
    FFG_ID = "FFG licence"
    AGA_ID = "AGA id"
    FIDE_ID = "FIDE id"
    BIRTH_DATE = "Born"
    SEX = "Sex"
    CONTACT = "Contact"
    ADDRESS = "Program's host"
    PORT = "Program's port"
    CHECKED_IN = "Checked in"
    CORRECTION = "Start correction"

    @property
    def key(self) -> str:
        """Its name on the command line."""
        return self.name.lower().replace("_", "-")


NAMES = frozenset({Column.FAMILY_NAME, Column.GIVEN_NAME, Column.NAME})


# Without case, accents, spaces or punctuation. Words such as "Nom" are under NAME, which becomes the
# family name where a given name stands beside it.
_HEADINGS = {
    Column.FAMILY_NAME: "lastname last surname familyname family nachname familienname zuname nomdefamille "
    "apellido apellidos cognome achternaam sobrenome apelido nazwisko prijmeni priezvisko efternamn etternavn "
    "efternavn sukunimi vezeteknev csaladnev soyad soyadi numedefamilie prezime priimek фамилия прізвище "
    "επώνυμο 姓 성",
    Column.GIVEN_NAME: "firstname first givenname givennames given forename vorname prenom voornaam imie "
    "christianname prenoms fornamn fornavn etunimi keresztnev prenume krestnijmeno 名",
    Column.NAME: "name names fullname player players participants participantname nomprenom "
    "lastfirst lastnamefirstname firstandlastname namevorname nachnamevorname vorundnachname "
    "playername participant spieler teilnehmer nom joueur nomcomplet "
    "nombre jugador nombrecompleto nome giocatore nomecompleto naam speler namn navn nimi nev jmeno meno nume "
    "ad adi adsoyad adisoyadi ime zawodnik imieinazwisko имя фио игрок імя όνομα 姓名 氏名 名前 이름 성명",
    Column.LATIN_NAME: "latinname romanisedname romanizedname englishname",
    Column.RANK: "rank grade gorank strength level kyudan dankyu rang grad spielstarke starke niveau niv "
    "rango grado nivel livello sterkte klasse stopien sila trida graduacao ранг разряд 段位 棋力 기력",
    Column.RATING: "rating gor egfrating egdrating elo wertung wertungszahl classement echelle puntuacion "
    "punteggio pontuacao reyting рейтинг 等级分 fiderating ratingfide fideelo elofide elorating rtg rtgi",
    Column.TITLE: "title fidetitle titel titre titulo titolo tytul tittel звание",
    Column.AGA_RATING: "agarating ratingaga",
    Column.CLUB: "club clubname goclub chapter verein klub klubb circolo clube vereniging seura kulup клуб "
    "σύλλογος 所属",
    Column.COUNTRY: "country countrycode nation nationality land pays pais paese nazione kraj zeme maa orszag "
    "fed federation tara ulke страна країна χώρα 国家 国",
    Column.SCHOOL: "school schule ecole escuela colegio scuola escola szkola skola skole koulu школа 学校",
    Column.TEAM: "team mannschaft equipe equipo squadra druzyna lag команда",
    Column.EGF_ID: "egfpin egdpin pin egfid egdid egf egd",
    Column.FFG_ID: "ffglicence ffglicense licenceffg licence ffgid ffg",
    Column.AGA_ID: "agaid aganumber aga",
    Column.FIDE_ID: "fideid idfide fideno fidenr fidenumber fidenummer fidecode codefide",
    Column.BIRTH_DATE: "born birth birthdate dateofbirth dob birthday birthyear yearofbirth yob geboren geburtsdatum "
    "geburtstag geburtsjahr jahrgang naissance datedenaissance anneedenaissance nacimiento fechadenacimiento "
    "anodenacimiento datadinascita annodinascita datadenascimento geboortedatum geboortejaar dataurodzenia "
    "rokurodzenia datumnarozeni roknarozeni fodelsedatum fodselsdato syntymaaika датарождения годрождения "
    "出生日期 生年月日 생년월일",
    Column.SEX: "sex gender mf geschlecht sexe genre sexo genero sesso geslacht plec pohlavi kjonn sukupuoli пол "
    "стать φύλο 性别 性別 성별",
    Column.CONTACT: "contact email mail emailaddress emailadresse adresseemail courriel correo correoelectronico "
    "phone phonenumber telephone tel mobile telefon telefono telefone telefoon handy kontakt contacto почта телефон "
    "电话 電話 邮箱 연락처",
    Column.ADDRESS: "host hostname hostport hostandport address programaddress ip ipaddress server endpoint",
    Column.PORT: "port",
    Column.CHECKED_IN: "checkedin checkin here present arrived anwesend presente aanwezig",
    Column.CORRECTION: "startcorrection correction smmscorrection mmscorrection",
}
_BY_HEADING = {fold(word): column for column, words in _HEADINGS.items() for word in words.split()}


def guess_columns(headings: list[str]) -> list[Column | None]:
    """What each heading stands for, or None. One meaning can come back more than once."""
    columns = [_guess(heading) for heading in headings]
    if Column.ADDRESS in columns and not NAMES & set(columns):
        # In a list of people, "Program" would be what they study.
        named = [bare(heading) in ("program", "programname", "bot", "agent") for heading in headings]
        columns = [Column.NAME if is_name else column for is_name, column in zip(named, columns, strict=True)]
    if Column.NAME in columns and (Column.FAMILY_NAME in columns) != (Column.GIVEN_NAME in columns):
        halves = [i for i, column in enumerate(columns) if column is Column.NAME and "full" not in fold(headings[i])]
        if halves:
            columns[halves[0]] = Column.GIVEN_NAME if Column.FAMILY_NAME in columns else Column.FAMILY_NAME
    return columns


def bare(heading: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", fold(heading))


def _guess(heading: str) -> Column | None:
    # Sign-up forms add hints in brackets, "Rank (e.g. 5k)", and translations, "Verein / Club".
    plain = re.sub(r"(?s)[(\[（].*", "", heading[:200])
    for text in (heading[:200], plain):
        if column := _BY_HEADING.get(re.sub("^(whatis)?your|^players?(?=.{3})", "", bare(text))):
            return column
    meanings = {_BY_HEADING.get(bare(part)) for part in re.split("[/\n]", plain)} - {None}
    if meanings == {Column.NAME, Column.FAMILY_NAME}:
        return Column.FAMILY_NAME
    return meanings.pop() if len(meanings) == 1 else None
