package dev.rowcall.databases.entities;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A row of a tenant's own. */
@Entity
@Table(name = "ledger")
public class Entry {

    @Id
    private String text;

    protected Entry() {}

    public Entry(String text) {
        this.text = text;
    }
}
