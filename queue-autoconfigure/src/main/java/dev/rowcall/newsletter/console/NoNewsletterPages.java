package dev.rowcall.newsletter.console;

import dev.rowcall.console.Console;
import dev.rowcall.console.ConsoleSection;
import org.springframework.http.HttpStatus;

/** Stands in for {@link NewsletterPages} while newsletters are switched off, and says so. */
public final class NoNewsletterPages implements ConsoleSection {

    @Override
    public String title() {
        return "Newsletters";
    }

    @Override
    public String path() {
        return "/newsletters";
    }

    @Override
    public void addRoutes(Console console) {
        console.get(
                path(),
                request -> request.refuse(
                        HttpStatus.NOT_FOUND, "Newsletters are switched off by rowcall.newsletter.enabled."));
    }
}
