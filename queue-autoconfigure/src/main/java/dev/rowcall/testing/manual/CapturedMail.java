package dev.rowcall.testing.manual;

import dev.rowcall.newsletter.NewsletterDelivery;
import java.util.List;

/** Sends nothing, and returns the mails that are due. */
public interface CapturedMail {

    List<NewsletterDelivery> sendAll();
}
