package dev.rowcall.newsletter.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MailTemplateTest {
    private static final Map<String, String> VALUES = Map.of(
            "name",
            "A&B <i>\r\n{{email}}",
            "email",
            "a+b@example.com",
            "site",
            "javascript:x",
            "shop",
            "https://example.com/?a&b");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <p title='{{ Shop }}'>                      | <p title='https://example.com/?a&amp;b'>
            <a href="https://example.com/?u={{email}}"> | <a href="https://example.com/?u=a%2Bb@example.com">
            <a href="{{shop}}"><a href = '{{site}}'>    | <a href="https://example.com/?a&amp;b"><a href = ''>
            <a href="{{#site}}{{site}}{{/site}}">       | <a href="">
            <a href="{{shop}}&amp;u={{email}}">         | <a href="https://example.com/?a&amp;b&amp;u=a%2Bb@example.com">
            <p>{{#site}}1{{/site}}{{^city}}2{{/city}}   | <p>12
            <p>{{! a note }}<style>@media x{p{a:b}}     | <p><style>@media x{p{a:b}}
            {{shop}} https://example.com/{{site}}       | https://example.com/?a&b https://example.com/javascript%3Ax
            Write to <a b@example.com>: {{shop}}        | Write to <a b@example.com>: https://example.com/?a&b
            """)
    void aValueIsEscapedForWhereItLands(String content, String expected) {
        assertThat(new MailTemplate("Hi", content).render(VALUES).content()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        詳細はhttps://example.com/をご覧ください。{{name}}様 | 詳細はhttps://example.com/をご覧ください。山 田様
        https://example.com/をご覧ください{{name}}様 | https://example.com/をご覧ください山 田様
        https://example.com/—{{name}} | https://example.com/—山 田
        https://example.com/検索?q={{name}} | https://example.com/検索?q=%E5%B1%B1%20%E7%94%B0
        <p>https://example.com&nbsp;{{name}} | https://example.com 山 田
        <div style="display: none">Teaser&nbsp;&zwnj;&nbsp;&zwnj;</div><p>Hello | Hello
        <p>&#847; &zwnj;&nbsp;&#847;&zwnj;</p><p>می&zwnj;خواهم | می‌خواهم
        <div hidden>{{#name}}No</div>Yes{{/name}}<img style="display:none" alt=x>Too | YesToo
        <P><A HREF="https://example.com">One</a> two</p>three | One ( https://example.com ) two three
        <a href="http://{{unsubscribeUrl}}">Leave</a> | Leave ( https://example.com/u )
        """)
    void theTextReadsAsAPersonWouldExpect(String content, String expected) {
        Map<String, String> values = Map.of("name", "山 田", FieldNames.UNSUBSCRIBE_URL, "https://example.com/u");

        assertThat(new MailTemplate("Hi", content).render(values).text().replaceAll("\n+", " "))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a href=\"%7B%7BunsubscribeUrl%7D%7D\">Leave</a>",
                "Leave at *|UNSUB|*",
                "<a href=\"http://*|UNSUB|*\">Leave</a>",
                "Leave at %unsubscribe_url%",
                "Leave at {$unsubscribe}",
                "Leave at {% unsubscribe %}",
                "Leave at [[UNSUB_LINK_EN]]",
                "[unsubscribe]",
                "<a href=\"#\"><b>Unsubscribe</b></a>",
                "<A class=x HREF=''>Hier abmelden</A>",
                "<a href=/unsubscribe>Leave</a>",
                "To unsubscribe <a href=\"#\">click here</a>",
                "<a href=\"#unsubscribe\">Unsubscribe</a>",
                "<a>Unsubscribe</a>",
                "<unsubscribe>Leave</unsubscribe>",
                "<a herf=\"{{unsubscribeUrl}}\">Leave</a>",
                "<a href=\"{{email}}\">Unsubscribe</a>",
                "<a href=\"{{unsubscribeUrl}}&amp;utm_source=x\">Leave</a>",
                "<a href=\"{{unsubscribeUrl}}/\">Leave</a>",
                "<a href=\"https://example.com/{{unsubscribeUrl}}\">Leave</a>"
            })
    void aDeadUnsubscribeLinkIsRefusedWithItsLine(String link) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DeadLinks.refuse("Hello\n" + link))
                .withMessageContaining("line 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "No link at all. Reply to unsubscribe, 100% free",
                "<a href=\"tel:+4912345\">Call us to unsubscribe</a>",
                "<!-- old: *|UNSUB|* --><a href=\"{{unsubscribeUrl}}\">Unsubscribe</a>",
                "## Unsubscribe ##\n{{unsubscribeUrl}}",
                "<a href=\"#end\">Unsubscribe</a><p id=end><a href=\"{{unsubscribeUrl}}?utm_source=x\">Leave</a>",
                "<a href=\"{{#name}}{{unsubscribeUrl}}{{/name}}\">Unsubscribe</a>",
                "<a href=\"{{unsubscribeUrl}}\">[Unsubscribe]</a>",
                "<a href='https://{{ unsubscribe_url }}'>Unsubscribe</a>",
                "<a href=\"https://example.com/go?to={{unsubscribeUrl}}\">Unsubscribe</a>",
                "<a href=\"https://example.com/a%20unsubscribe%20b\">Unsubscribe</a>",
                "<a href=\"mailto:desk@example.com\">Unsubscribe</a><style>.unsub{color:red}</style>",
                "<a href=\"{{ownUnsubscribeLink}}\">Unsubscribe</a> <a href=\"#\">Top</a>"
            })
    void aWorkingLinkOrNoneIsAccepted(String content) {
        assertThatNoException().isThrownBy(() -> DeadLinks.refuse(content));
    }

    @Test
    void aUrlEndsWithItsLine() {
        assertThat(new MailTemplate("Hi", "https://example.com\n{{shop}}")
                        .render(VALUES)
                        .content())
                .endsWith("\nhttps://example.com/?a&b");
    }

    @Test
    void aValueStaysTextInEachPart() {
        MailTemplate.Rendered mail = new MailTemplate("For {{name}}", "<p>{{name}}</p>").render(VALUES);

        assertThat(mail)
                .isEqualTo(new MailTemplate.Rendered(
                        "For A&B <i> {{email}}", "<p>A&amp;B &lt;i&gt;\r\n{{email}}</p>", "A&B <i>\r\n{{email}}"));
    }

    @Test
    void thePlainTextKeepsParagraphsItemsLinksAndSections() {
        String html = """
                <html><head><meta charset=utf-8><title>No</title><style>p > a { color: red }</style></head>
                <BODY><H1>News &amp; caf&eacute; &#123;&#123;</H1><p>One<br>two
                <ul><li>A<li><a HREF="{{shop}}">B</a></ul>
                <table>{{#city}}<tr><td>Hidden</td></tr>{{/city}}</table>""";

        assertThat(new MailTemplate("Hi", html).render(VALUES).text().strip())
                .isEqualTo("News & café {{\n\nOne\ntwo\n\n- A\n- B ( https://example.com/?a&b )");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Hi {{name}     | line 1, at '{{name}'
            {{{name}}}     | broken tag
            {{&name}}      | broken tag
            {{> other}}    | broken tag
            {{}}           | broken tag
            {{#name}} open | without its partner on line 1
            {{/name}}      | without its partner on line 1
            {{#if name}}A{{/if}} | There is no 'if'
            """)
    void aBrokenTemplateIsRefusedWithItsPlace(String content, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new MailTemplate("Hi", content))
                .withMessageContaining(reason);
    }
}
