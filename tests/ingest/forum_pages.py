"""One invented post in the markup of each engine. All quote post 7, hold a spoiler, and were edited."""

from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

MOSCOW = timezone(timedelta(hours=3))
SHOWN = datetime(2024, 3, 14, 18, 22), datetime(2024, 3, 14, 18, 40)
EXACT = tuple(time.replace(tzinfo=MOSCOW).astimezone(UTC) for time in SHOWN)
SAID = "Рублю <b>сплеча</b>.<br>\nОтхожу."
TEXT = "Рублю сплеча.\nОтхожу.\nТайна\n1d20+2 = 15"


class Theme(NamedTuple):
    address: str
    link: str
    times: tuple[datetime | None, ...]
    pager: str  # on page 2 of 3
    post: str

    def page(self) -> str:
        head = f'<head><title>Мост</title><link rel="canonical" href="{self.address}"></head>'
        return f"<!DOCTYPE html><html>{head}<body>{self.pager}{self.post}</body></html>"


THEMES = {
    "phpbb-3.3": Theme(
        "https://board.test/f/viewtopic.php?t=42&amp;start=10",
        "https://board.test/f/viewtopic.php?p=9#p9",
        EXACT,
        '<div class="pagination">25 сообщений<ul><li><a>1</a><li class="active"><span>2</span><li><a>3</a></ul></div>',
        f"""<div id="p9" class="post"><dl class="postprofile"><dt><a href="memberlist.php?mode=viewprofile&amp;u=5"
        class="username-coloured">Рута</a></dt><dd>01 янв 2020, 10:00</dd></dl><div class="postbody">
        <p class="author"><time datetime="2024-03-14T15:22:00+00:00">14 мар 2024, 18:22</time></p>
        <div class="content"><blockquote><div><cite><a class="username">Ждан</a><a data-post-id="7">↑</a></cite>
        <blockquote><cite><a data-post-id="3">↑</a></cite>Стой</blockquote>1d6 = 4</div></blockquote>{SAID}
        <details><summary>Тайна</summary>1d20+2 = 15</details></div><div class="notice">Последний раз редактировалось
        <a class="username">Ждан</a> 14 мар 2024, 18:40, всего редактировалось 1 раз.</div>
        <div class="signature">HP 3/9</div></div></div>""",
    ),
    "phpbb-subsilver": Theme(
        "https://board.test/viewtopic.php?f=2&amp;t=42",
        "https://board.test/viewtopic.php?p=9#p9",
        SHOWN,
        '<div id="pagecontent"><table><tr><td class="nav">Page <strong>2</strong> of <strong>3</strong></table></div>',
        f"""<table class="tablebg"><tr><td><a name="p9"></a><b class="postauthor">Рута</b></td><td><table><tr>
        <td class="gensmall"><b>Posted:</b> Thu Mar 14, 2024 6:22 pm</td></tr></table></td></tr><tr><td>
        <div class="postbody"><div class="quotetitle"><a href="#p7">Ждан</a> wrote:</div><div class="quotecontent">Стой
        </div>{SAID}<div class="quotetitle">Тайна<input type="button"></div><div class="quotecontent">1d20+2 = 15</div>
        </div><div class="postbody">____<br>HP 3/9</div><span class="gensmall">Last edited by Рута on Thu Mar 14, 2024
        6:40 pm.</span><a href="memberlist.php?mode=viewprofile&amp;u=5"></a></td></tr></table>""",
    ),
    "xenforo-2": Theme(
        "https://board.test/threads/most-2.42/page-2",
        "https://board.test/posts/9/",
        EXACT,
        '<div class="pageNav"><li><a>1</a><li class="pageNav-page--current"><a>2</a><li><a>3</a></div>',
        f"""<article class="message" data-author="Рута" data-content="post-9" id="js-post-9"><a data-user-id="5"></a>
        <header class="message-attribution"><time datetime="2024-03-14T18:22:00+0300">Четверг</time></header>
        <article class="message-body"><div class="bbWrapper"><blockquote class="bbCodeBlock--quote"
        data-source="post: 7">Стой</blockquote>{SAID}<div class="bbCodeSpoiler"><button>Тайна</button>
        <div class="bbCodeBlock--spoiler">1d20+2 = 15</div></div></div></article><div class="message-lastEdit">
        <time datetime="2024-03-14T18:40:00+0300"></time></div>
        <aside class="message-signature"><div class="bbWrapper">HP 3/9</div></aside></article>""",
    ),
    "xenforo-1": Theme(
        "https://board.test/index.php?threads/42/page-2",
        "https://board.test/index.php?posts/9/",
        SHOWN,
        '<div class="PageNav"><a>1</a><a class="currentPage">2</a><a>3</a></div>',
        f"""<li class="message" id="post-9" data-author="Рута"><a href="members/ruta.5/">Рута</a>
        <blockquote class="messageText"><div class="bbCodeQuote"><a href="goto/post?id=7#post-7">↑</a>Стой</div>{SAID}
        <div class="bbCodeSpoilerContainer"><button>Тайна</button><div>1d20+2 = 15</div></div></blockquote>
        <div class="signature messageText">HP 3/9</div><div class="editDate"><span class="DateTime"
        title="Mar 14, 2024 at 6:40 PM">Mar 14</span></div><div class="messageMeta"><span class="DateTime"
        title="Mar 14, 2024 at 6:22 PM">Mar 14</span></div></li>""",
    ),
    "mybb": Theme(
        "https://board.test/viewtopic.php?id=42&amp;p=2",
        "https://board.test/viewtopic.php?pid=9#p9",
        EXACT,
        '<div class="pagelink">Страница: <a>1</a> <strong>2</strong> <a>3</a></div>',
        f"""<div class="post" id="p9" data-posted="1710429720" data-user-id="5"><h3><span><a>Поделиться</a>
        <strong>21</strong><a class="permalink">2024-03-14 18:22:00</a></span></h3><ul><li class="pa-author">
        <span class="acchide">Автор: </span>Рута</li></ul><div class="post-content"><div class="quote-box answer-box">
        <cite><a href="#p7">Ждан</a></cite><blockquote>Стой</blockquote></div><p>{SAID}</p>
        <div class="quote-box spoiler-box"><div>Тайна</div><blockquote>1d20+2 = 15</blockquote></div>
        <p class="lastedit">Отредактировано Рута (2024-03-14 18:40:00)</p>
        <dl class="post-sig">HP 3/9</dl></div></div>""",
    ),
    "punbb-1.4": Theme(
        "https://board.test/viewtopic.php?id=42&amp;p=2",
        "https://board.test/viewtopic.php?pid=9#p9",
        SHOWN,
        '<div id="brd-viewtopic"></div><p class="paging"><a>1</a> <strong>2</strong> <a>3</a></p>',
        f"""<div class="post"><div id="p9" class="posthead"><h3><span class="post-num">21</span>
        <span class="post-byline"><span>Ответ от </span><a href="profile.php?id=5">Рута</a></span>
        <a class="permalink">14.03.2024 18:22</a><span class="post-edit">(изменено: Рута, 14.03.2024 18:40)</span></h3>
        </div><div class="entry-content"><div class="quotebox"><cite><a href="viewtopic.php?pid=7">Ждан</a></cite></div>
        <p>{SAID}</p><p>Тайна</p><p>1d20+2 = 15</p><div class="sig-content">HP 3/9</div></div></div>""",
    ),
    "invision": Theme(
        "https://board.test/topic/42-most/page/2/",
        "https://board.test/topic/42-most/?do=findComment&comment=9",
        EXACT,
        '<ul class="ipsPagination"><li><a>1</a><li class="ipsPagination_active"><a>2</a><li><a>3</a></ul>',
        f"""<article id="elComment_9"><h3 class="ipsEntry__username"><a href="/profile/5-ruta/">Рута</a></h3>
        <time datetime="2024-03-14T15:22:00Z"></time><div data-role="commentContent"><blockquote class="ipsQuote"
        data-ipsquote-contentcommentid="7">Стой</blockquote><p>{SAID}</p><div class="ipsSpoiler"><p>Тайна</p>
        <p>1d20+2 = 15</p></div><span data-excludequote>Edited <time datetime="2024-03-14T15:40:00Z"></time></span>
        </div><div data-role="memberSignature">HP 3/9</div></article>""",
    ),
    "vbulletin-3": Theme(
        "https://board.test/showthread.php?t=42&amp;page=2",
        "https://board.test/showthread.php?p=9#post9",
        SHOWN,
        '<div class="pagenav"><table><tr><td><a>1</a><td class="alt2"><strong>2</strong><td><a>3</a></table></div>',
        f"""<div id="edit9"><table id="post9"><tr><td class="thead">14th March 2024, 18:22</td></tr><tr><td>
        <a class="bigusername" href="member.php?u=5">Рута</a></td><td><div id="post_message_9"><div>
        <div class="smallfont">Quote:</div><table><tr><td class="alt2"><a href="showthread.php?p=7#post7"></a>Стой</td>
        </tr></table></div>{SAID}<div><div class="smallfont">Тайна</div><div class="alt2">1d20+2 = 15</div></div></div>
        <div>____<br>HP 3/9</div><div class="smallfont"><em>Last edited by Рута; 14th March 2024 at
        <span class="time">18:40</span>.</em></div></td></tr></table></div>""",
    ),
    "vbulletin-4": Theme(
        "https://board.test/showthread.php?42-Most/page2",
        "https://board.test/showthread.php?p=9#post9",
        SHOWN,
        '<form class="pagination"><span><a>1</a></span><span class="selected"><a>2</a></span><a>3</a></form>',
        f"""<li id="post_9"><span class="postdate">03-14-2024,&nbsp;<span class="time">06:22 PM</span></span>
        <a class="username" href="member.php?5-Ruta">Рута</a><div id="post_message_9"><blockquote class="postcontent">
        <div class="bbcode_container"><div class="bbcode_quote"><a href="showthread.php?p=7#post7"></a>Стой</div></div>
        {SAID}<div>Тайна</div>1d20+2 = 15</blockquote></div><blockquote class="lastedited">Last edited by Рута;
        03-14-2024 at 06:40 PM.</blockquote><blockquote class="signature">HP 3/9</blockquote></li>""",
    ),
    "vbulletin-5": Theme(
        "https://board.test/forum/games/42-most/page2",
        "https://board.test/forum/games/42-most/page2?p=9#post9",
        EXACT,
        '<div class="pagenav"><input class="js-pagenum" value="2"> of <span class="pagetotal">3</span></div>',
        f"""<li class="b-post"><a class="anchor" id="post9"></a><div class="author"><strong><a href="/member/5-ruta">
        Рута</a></strong></div><div class="b-post__timestamp"><time datetime="2024-03-14T15:22:00+00:00">03-14-2024,
        06:22 PM</time></div><div class="js-post__content-text">Re: Мост<br><div class="bbcode_container">
        <div class="bbcode_quote"><a href="/node/7"></a>Стой</div></div>{SAID}<div>Тайна</div>1d20+2 = 15</div>
        <div class="b-post__edit">Last edited by Рута; 03-14-2024, 06:40 PM.</div></li>""",
    ),
    "discourse": Theme(
        "https://board.test/t/most/42?page=2",
        "https://board.test/t/42/9",
        (EXACT[0], None),
        '<link rel="next" href="/t/most/42?page=3">',
        f"""<article id="post_9" data-user-id="5"><div class="names"><span class="username">Рута</span></div>
        <div class="post-info edits">1</div><div class="post-date"><span data-time="1710429720000">2d</span></div>
        <div class="cooked"><aside class="quote" data-post="7"><blockquote>Стой</blockquote></aside><p>{SAID}</p>
        <details><summary>Тайна</summary><p>1d20+2 = 15</p></details></div></article>""",
    ),
}
