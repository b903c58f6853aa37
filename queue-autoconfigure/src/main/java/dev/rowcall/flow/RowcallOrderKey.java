package dev.rowcall.flow;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A row of {@code rowcall_order_key}, mapped so that a query can lock it. */
@Entity
@Table(name = "rowcall_order_key")
public class RowcallOrderKey {

    @Id
    protected long id;
}
