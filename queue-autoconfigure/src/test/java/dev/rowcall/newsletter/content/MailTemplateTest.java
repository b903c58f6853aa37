package dev.rowcall.newsletter.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
            {{#name}} open | missing close tag 'name'
            {{/name}}      | no open tag 'name'
            """)
    void aBrokenTemplateIsRefusedWithItsPlace(String content, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new MailTemplate("Hi", content))
                .withMessageContaining(reason);
    }
}
