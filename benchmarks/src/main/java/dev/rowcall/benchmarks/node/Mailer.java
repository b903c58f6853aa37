package dev.rowcall.benchmarks.node;

import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import java.util.List;
import org.springframework.context.ApplicationContext;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.MimeMessageHelper;

/** Sends a 10 kB mail as a personalized newsletter, or as it is through Spring's sender. An address holds a job's number. */
final class Mailer {

    private static final String FROM = "news@example.com";
    private static final String SUBJECT = "Our winter news for {{name}}";
    private static final String CONTENT = "<h1>Hello {{name}}</h1>\n"
            + "<p>Here is one more line of what is new this winter, for you.</p>\n".repeat(155)
            + "<p>This went to {{email}}. <a href=\"{{unsubscribeUrl}}\">Unsubscribe</a></p>";

    private final Newsletters newsletters;
    private final JavaMailSender sender;

    Mailer(ApplicationContext context) {
        this.newsletters = context.getBean(Newsletters.class);
        this.sender = context.getBean(JavaMailSender.class);
    }

    void startNewsletter(List<Task> recipients) {
        long id = newsletters.create(NewsletterDraft.of(SUBJECT, CONTENT).withFrom(FROM));
        newsletters.addRecipients(id, recipients.stream().map(Mailer::address).toList());
        newsletters.start(id);
    }

    void sendDirectly(Task recipient) {
        sender.send(message -> {
            MimeMessageHelper mail = new MimeMessageHelper(message, "UTF-8");
            mail.setFrom(FROM);
            mail.setTo(address(recipient));
            mail.setSubject(SUBJECT);
            mail.setText(CONTENT, true);
        });
    }

    private static String address(Task recipient) {
        return "Reader " + recipient.number() + " <" + recipient.number() + "@example.com>";
    }
}
