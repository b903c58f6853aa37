package dev.rowcall.sample;

import dev.rowcall.JobQueue;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class JobPages {

    private final JobQueue jobs;
    private final OncePerForm forms;

    JobPages(JobQueue jobs, OncePerForm forms) {
        this.jobs = jobs;
        this.forms = forms;
    }

    @PostMapping("/jobs")
    String enqueue(
            @RequestParam String number,
            @RequestParam(defaultValue = "false") boolean failFirst,
            @RequestParam(required = false) @Nullable String once)
            throws IOException {
        Invoices.Invoice invoice =
                new Invoices.Invoice(WholeNumbers.parse("invoice number", number, 999_999_999), failFirst);
        return "redirect:/rowcall/jobs/" + forms.make(once, () -> jobs.enqueue(Invoices.QUEUE, invoice));
    }
}
