package dev.rowcall.newsletter.smtp;

import dev.rowcall.newsletter.NewsletterDelivery;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Pattern;

/** A mail's body as it goes on the wire. Jakarta Mail's own encoding searches the class path for every part. */
record Body(String type, String encoding, String encoded) {
    private static final int MAX_LINE = 990;
    private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");

    static Body of(NewsletterDelivery delivery) {
        Body content = text(delivery.isHtml() ? "html" : "plain", delivery.content());
        // Neither base64 nor any text that was written before the key was known can hold this.
        String boundary = "=_" + delivery.idempotencyKey();
        return delivery.text()
                .map(text -> new Body(
                        "multipart/alternative;\r\n boundary=\"" + boundary + "\"",
                        "7bit",
                        text("plain", text).asPart(boundary) + content.asPart(boundary) + "--" + boundary + "--\r\n"))
                .orElse(content);
    }

    private String asPart(String boundary) {
        return "--" + boundary + "\r\nContent-Type: " + type + "\r\nContent-Transfer-Encoding: " + encoding + "\r\n\r\n"
                + encoded + "\r\n";
    }

    /** The transport gives 7-bit text its line ends. */
    private static Body text(String subtype, String text) {
        String type = "text/" + subtype + "; charset=UTF-8";
        if (isSevenBit(text)) {
            return new Body(type, "7bit", text);
        }
        byte[] bytes = LINE_END.matcher(text).replaceAll("\r\n").getBytes(StandardCharsets.UTF_8);
        return new Body(type, "base64", Base64.getMimeEncoder().encodeToString(bytes));
    }

    private static boolean isSevenBit(String text) {
        int lineStart = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '\n') {
                lineStart = i;
            } else if (character == 0 || character > '~' || i - lineStart > MAX_LINE) {
                return false;
            }
        }
        return true;
    }
}
