<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented stores and banks. -->
<Stores xmlns:s="urn:example:store-survey">
  <Store>
    <Name>Spoke &amp; Chain</Name>
    <Demographics>
      <s:Survey>
        <s:BusinessType>Bicycles</s:BusinessType>
        <s:BankName>Harbour Bank</s:BankName>
        <s:AnnualSales>80000.10</s:AnnualSales>
      </s:Survey>
    </Demographics>
  </Store>
  <Store>
    <Name>Freewheel</Name>
    <Demographics>
      <s:Survey>
        <s:BusinessType>Bicycles</s:BusinessType>
        <s:BankName>Harbour Bank</s:BankName>
        <s:AnnualSales>120000.20</s:AnnualSales>
      </s:Survey>
    </Demographics>
  </Store>
  <Store>
    <Name>Low Gear</Name>
    <Demographics>
      <s:Survey>
        <s:BusinessType>Bicycles</s:BusinessType>
        <s:BankName>Crédit du Quai</s:BankName>
        <s:AnnualSales>45500.00</s:AnnualSales>
      </s:Survey>
    </Demographics>
  </Store>
  <Store>
    <Name>Not Yet Open</Name>
  </Store>
  <Store>
    <Name>Ridge Tents</Name>
    <Demographics>
      <s:Survey>
        <s:BusinessType>Outdoors</s:BusinessType>
        <s:BankName>Harbour Bank</s:BankName>
        <s:AnnualSales>300000.00</s:AnnualSales>
      </s:Survey>
    </Demographics>
  </Store>
  <Store>
    <Name>Dry Boots</Name>
    <Demographics>
      <s:Survey>
        <s:BusinessType>Outdoors</s:BusinessType>
        <s:BankName>Harbour Bank</s:BankName>
        <s:AnnualSales>9999.99</s:AnnualSales>
      </s:Survey>
    </Demographics>
  </Store>
</Stores>
