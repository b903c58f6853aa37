package dev.rowcall.sample;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.server.ResponseStatusException;

@Controller
class InboxPages {

    private final Optional<Inbox> inbox;

    InboxPages(Optional<Inbox> inbox) {
        this.inbox = inbox;
    }

    @GetMapping("/inbox")
    String list(Model model) {
        inbox.ifPresent(here -> model.addAttribute("count", here.count()).addAttribute("mails", here.latest()));
        return "inbox";
    }

    @GetMapping("/inbox/{number}")
    String read(@PathVariable long number, Model model) throws MessagingException, IOException {
        Mail mail = inbox.flatMap(here -> here.find(number))
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "That mail is no longer kept"));
        MimeMessage message = mail.message();
        // Of alternatives, the last is the richest.
        Part shown =
                message.getContent() instanceof Multipart parts ? parts.getBodyPart(parts.getCount() - 1) : message;
        model.addAttribute("mail", mail)
                .addAttribute("from", InternetAddress.toUnicodeString(message.getFrom()))
                .addAttribute("html", shown.isMimeType("text/html"))
                .addAttribute("body", shown.getContent());
        return "mail";
    }
}
